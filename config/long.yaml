# Work too long for `snakemake all`: run it with `make long`. Raise `parts` to spread an instance over a cluster.
# It takes about four processor hours; `snakemake results/NAME/result.json` runs one instance.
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

  # A control for the run above: the same search, where it has something to find.
  r-4-with-l-apart:
    title: Every layout in which only the L twins are apart, by 2
    puzzle: packing
    objective: count
    board: 12x12
    pieces: pentominoes
    r_at_most: 4
    distances: {F: 0, I: 0, L: 2, N: 0, P: 0, T: 0, U: 0, V: 0, W: 0, X: 0, Y: 0, Z: 0}
    engine: search
    search_mode: exhaustive
    scan_order: quadrants
    parts: 8
    time_limit: 7200

  same-orientation-beams: &beams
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

  same-orientation-beams-by-quadrants:
    <<: *beams
    title: All twins in the same orientation, by wide beams in one more scan order
    scan_order: quadrants
    beam_width: 1000000
    parts: 2

  free-region-beams:
    title: The largest free region, by wide beams
    puzzle: packing
    objective: max-free-region
    board: 12x12
    pieces: pentominoes
    engine: search
    search_mode: heuristic
    beam_width: 200000
    max_passes: 2
    threads: 1
    time_limit: 7200

  max-r-beams:
    title: Twins as far apart as possible, by wide beams that assume no symmetry
    puzzle: packing
    objective: max-r
    board: 12x12
    pieces: pentominoes
    engine: search
    search_mode: heuristic
    max_positions: 200000000
    threads: 1

  r-below-4-size: &size
    title: The size of an exhaustive search for r < 4
    puzzle: packing
    objective: any
    board: 12x12
    pieces: pentominoes
    r_at_most: 3
    engine: search
    search_mode: estimate
    scan_order: quadrants
    max_positions: 60000000
    threads: 1

  r-0-size:
    <<: *size
    title: The size of an exhaustive search for r = 0
    r_at_most: 0

  r-0-size-by-halves:
    <<: *size
    title: The size of an exhaustive search for r = 0, without burdens
    r_at_most: 0
    scan_order: halves

  same-orientation-size:
    <<: *size
    title: The size of an exhaustive search for twins in the same orientation
    r_at_most:
    same_orientation: true

  r-above-1267-size:
    <<: *size
    title: The size of an exhaustive search for r > 1267
    r_at_most:
    r_at_least: 1268

  free-region-19-size:
    <<: *size
    title: The size of an exhaustive search for a free region of 19
    r_at_most:
    objective: max-free-region
    target: 19

  # For each height, the longest board that is too small and the shortest that is large enough.
  boards-too-small:
    title: Rectangles searched in full
    puzzle: packing
    objective: any
    pieces: pentominoes
    sweep: {boards: [43x3, 33x4, 27x5, 22x6, 19x7, 17x8, 15x9, 13x10, 12x11]}
    engine: search
    search_mode: exhaustive
    memory_limit_mb: 8000
    time_limit: 7200

  boards-large-enough:
    title: Rectangles searched for a layout
    puzzle: packing
    objective: any
    pieces: pentominoes
    sweep: {boards: [44x3, 34x4, 28x5, 23x6, 20x7, 14x10, 13x11]}
    engine: search
    search_mode: heuristic
    time_limit: 600

  growth-wide:
    title: Periodic growth in strips 32 wide
    puzzle: growth
    sweep: {period: [1, 4]}
    width: 32
    time_limit: 3600

  growth-medium:
    title: Periodic growth in strips 20 wide
    puzzle: growth
    sweep: {period: [5, 6]}
    width: 20
    time_limit: 3600
