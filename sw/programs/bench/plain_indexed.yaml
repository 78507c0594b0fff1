# Neither unrolled nor scheduled. The indices are made anew in every strip.
about: A = B, through a gather
params: {n: 1000}
data:
  A: {count: n}
  B: {count: n, each: i / 7}
registers: {Rn: n, Rb: B}
program: |2
  strip:  SETVL    R1,Rn
          CVI      Vk,#8
          LVI      V1,(Rb+Vk)
          SV       A(R2),V1
          DADDIU   Rb,Rb,#8*mvl
          DADDIU   R2,R2,#8*mvl
          DSUBU    Rn,Rn,R1
          BNEZ     Rn,strip
expect:
  A: {each: "B[i]"}
