# Exhaustive searches that suit a cluster. The first is also in long.yaml, and records/ keeps its result.
#
#   gridproof run --configfile config/cluster.yaml --workflow-profile slurm
#
# If some parts run out of time, give the same command with `--forcerun solve_part`: they carry on from
# where they were. Parts that records/parts/ holds are not solved again.
defaults:
  engine: search
  search_mode: exhaustive
  scan_order: quadrants
  time_limit: 14400

instances:
  same-orientation-all:
    title:
      en: All twins in the same orientation, searched in full
      uk: Усі близнюки однаково орієнтовані, повним перебором
      ru: Все близнецы одинаково ориентированы, полным перебором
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
