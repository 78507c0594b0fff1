# Neither unrolled nor scheduled. The load goes through the banks three times as fast as the store.
about: A = 2 * every third element of B
params: {n: 1000}
data:
  A: {count: n}
  B: {count: 3 * n, each: i / 7}
registers: {Rn: n, Rb: B}
program: |2
  strip:  SETVL    R1,Rn
          LVWS     V1,(Rb,#24)
          MULVS.D  V2,V1,#2
          SV       A(R2),V2
          DADDIU   Rb,Rb,#24*mvl
          DADDIU   R2,R2,#8*mvl
          DSUBU    Rn,Rn,R1
          BNEZ     Rn,strip
expect:
  A: {each: "2 * B[3 * i]"}
