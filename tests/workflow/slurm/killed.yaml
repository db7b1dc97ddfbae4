# The test cancels `endless` in Slurm, and the site must still be built.
instances:
  endless: {puzzle: packing, objective: count, board: 8x8, pieces: [L, P], engine: sat, threads: 1, time_limit: 600}
  wide: {puzzle: packing, objective: any, board: 3x3, threads: 32}
