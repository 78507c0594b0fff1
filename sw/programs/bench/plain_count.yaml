# Neither unrolled nor scheduled. POP and the total wait in the integer unit, not at issue.
about: How many elements of A are positive
params: {n: 1000}
data:
  A: {count: n, each: i % 5 - 2}
registers: {Rn: n, Rcount: 0}
program: |2
  strip:  SETVL    R1,Rn
          LV       V1,A(R2)
          SGTVS.D  V1,#0
          POP      R3,VM
          CVM
          DADDU    Rcount,Rcount,R3
          DADDIU   R2,R2,#8*mvl
          DSUBU    Rn,Rn,R1
          BNEZ     Rn,strip
expect:
  Rcount: "sum(k, n, A[k] > 0)"
