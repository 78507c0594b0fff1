# Neither unrolled nor scheduled. The next strip's divide cannot write V3 before the store reads it.
about: A = B / C
params: {n: 1000}
data:
  A: {count: n}
  B: {count: n, each: i}
  C: {count: n, each: 3 + i % 7}
registers: {Rn: n}
program: |2
  strip:  SETVL    R1,Rn
          LV       V1,B(R2)
          LV       V2,C(R2)
          DIVVV.D  V3,V1,V2
          SV       A(R2),V3
          DADDIU   R2,R2,#8*mvl
          DSUBU    Rn,Rn,R1
          BNEZ     Rn,strip
expect:
  A: {each: "B[i] / C[i]"}
