# Work too long for `snakemake all`: run it with `make long`. Raise `parts` to spread an instance over a cluster.
instances:
  central-count:
    title: Every centrally symmetric layout
    puzzle: packing
    objective: count
    board: 12x12
    pieces: pentominoes
    symmetry: central
    engine: search
    search_mode: exhaustive
    scan_order: corners
    parts: 4
    time_limit: 3600

  central-count-again:
    title: Every centrally symmetric layout, by a second scan order
    puzzle: packing
    objective: count
    board: 12x12
    pieces: pentominoes
    symmetry: central
    engine: search
    search_mode: exhaustive
    scan_order: rows
    parts: 4
    time_limit: 3600

  central-max-r:
    title: Twins as far apart as central symmetry allows
    puzzle: packing
    objective: max-r
    board: 12x12
    pieces: pentominoes
    symmetry: central
    engine: search
    search_mode: exhaustive
    parts: 4
    time_limit: 3600
    published: {value: 1254, by: Konstantin Shamsutdinov}

  same-orientation-beams:
    title: All twins in the same orientation, by wide beams
    puzzle: packing
    objective: any
    board: 12x12
    pieces: pentominoes
    same_orientation: true
    engine: search
    search_mode: heuristic
    beam_width: 850000
    max_passes: 1
    memory_limit_mb: 2500
    parts: 6
    time_limit: 7200

  r-below-4:
    title: Is there a layout with r < 4?
    puzzle: packing
    objective: any
    board: 12x12
    pieces: pentominoes
    r_at_most: 3
    engine: search
    search_mode: exhaustive
    scan_order: quadrants
    parts: 16
    time_limit: 7200
