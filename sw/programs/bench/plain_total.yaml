# Neither unrolled nor scheduled. Each strip is folded; dot_product keeps partial sums instead.
about: The sum of A, a strip at a time
params: {n: 1000}
data:
  A: {count: n, each: i % 9}
registers: {Rn: n, Fsum: 0}
program: |2
  strip:  SETVL    R1,Rn
          LV       V1,A(R2)
          SUMV.D   F1,V1
          ADD.D    Fsum,Fsum,F1
          DADDIU   R2,R2,#8*mvl
          DSUBU    Rn,Rn,R1
          BNEZ     Rn,strip
expect:
  Fsum: "sum(k, n, A[k])"
