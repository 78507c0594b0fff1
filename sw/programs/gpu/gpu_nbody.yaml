about: The pull of n bodies on each other, with vector loads and reciprocal square roots
params: {tiles: 2, n: 32 * tiles}
data:
  B: {type: f32, count: 4 * n, each: random()}
  AX: {type: f32, count: n}
  AY: {type: f32, count: n}
  AZ: {type: f32, count: n}
ptx_file: gpu_nbody.nvcc.ptx
launch: {kernel: nbody, grid: tiles, block: 32, args: [n, 0.25, B, AX, AY, AZ]}
expect:
  AX:
    each: "sum(k, n, B[4*k + 3] * (B[4*k] - B[4*i]) / (sum(j, 3, (B[4*k + j] - B[4*i + j])^2) + 0.25)^1.5)"
    abs_tolerance: n^2 * 2^-25   # n roundings of a sum that grows to n
