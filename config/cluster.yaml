# Exhaustive searches that would finish what is still open. docs/findings.md estimates their cost.
#
#   snakemake all --configfile config/cluster.yaml --workflow-profile slurm
#
# Finished parts are kept. If some run out of time, raise `time_limit` and give the same command again.
defaults:
  engine: search
  search_mode: exhaustive
  scan_order: quadrants
  time_limit: 14400

instances:
  same-orientation-all:
    title: Can all twins have the same orientation?
    puzzle: packing
    objective: any
    board: 12x12
    pieces: pentominoes
    same_orientation: true
    parts: 128

  r-4-count:
    title: How many layouts have r = 4?
    puzzle: packing
    objective: count
    board: 12x12
    pieces: pentominoes
    r_at_most: 4
    parts: 32
