# What is still open, and too long for one machine. docs/findings.md estimates the size of each search.
#
#   gridproof run --configfile config/cluster.yaml --workflow-profile slurm
#
# If some parts run out of time, give the same command with `--forcerun solve_part`: they carry on from
# where they were. Parts that records/parts/ holds are not solved again.
defaults:
  engine: search
  search_mode: exhaustive
  scan_order: quadrants
  time_limit: 43200

instances:
  # A part prunes only against the best layout that it has met itself, so this takes longer than the
  # estimate for 19 alone.
  free-region-19:
    title: Is there a layout with a free region of 19?
    puzzle: packing
    objective: max-free-region
    board: 12x12
    pieces: pentominoes
    target: 19
    parts: 256

  exact-count:
    title: How many layouts are there, exactly?
    puzzle: packing
    objective: count
    board: 12x12
    pieces: pentominoes
    parts: 1024
