# Neither unrolled nor scheduled. C's load cannot ask for an element before the compare has passed it.
about: Where B is positive, A = B * C
params: {n: 1000}
data:
  A: {count: n}
  B: {count: n, each: 20 * random() - 10}
  C: {count: n, each: i / 3}
registers: {Rn: n}
program: |2
  strip:  SETVL    R1,Rn
          LV       V1,B(R2)
          SGTVS.D  V1,#0
          LV       V2,C(R2)
          MULVV.D  V3,V1,V2
          SV       A(R2),V3
          CVM
          DADDIU   R2,R2,#8*mvl
          DSUBU    Rn,Rn,R1
          BNEZ     Rn,strip
expect:
  A: {each: "B[i] > 0 ? B[i] * C[i] : 0"}
