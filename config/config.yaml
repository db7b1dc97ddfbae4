# The questions of both articles. docs/instances.md lists every key.
site:
  title: gridproof
  languages: [en, uk, ru]

instances:
  pentomino-min-r:
    title: Twins as close as possible
    puzzle: packing
    objective: min-r
    board: 12x12
    pieces: pentominoes
    target: 4
    time_limit: 300
    published: {value: 4, by: Konstantin Shamsutdinov}

  pentomino-max-r:
    title: Twins as far apart as possible
    puzzle: packing
    objective: max-r
    board: 12x12
    pieces: pentominoes
    time_limit: 60
    published: {value: 1254, by: Konstantin Shamsutdinov}

  tetrad-max:
    title: Most crosses from the tetrad
    puzzle: crosses
    objective: max-crosses
    seed: &tetrad |
      XX
      XX
    published: {value: 23, by: «Игра в конфигурации», note: conjectured}

  tetrad-min:
    title: Fewest crosses from the tetrad
    puzzle: crosses
    objective: min-crosses
    seed: *tetrad

  tetrad-count:
    title: Every complete position of the tetrad
    puzzle: crosses
    objective: count
    seed: *tetrad

  tetrad-theorem:
    title: No play of the tetrad reaches 24, with a checked proof
    puzzle: crosses
    objective: max-crosses
    seed: *tetrad
    engine: sat
    threads: 1
    time_limit: 300

  tetrad-quarter:
    title: Most crosses from the tetrad with quarter-turn symmetry
    puzzle: crosses
    objective: max-crosses
    seed: *tetrad
    symmetry: quarter

  two-tetrads-max:
    title: Most crosses from two tetrads
    puzzle: crosses
    objective: max-crosses
    seed: &two-tetrads |
      XX..XX
      XX..XX

  two-tetrads-min:
    title: Fewest crosses from two tetrads
    puzzle: crosses
    objective: min-crosses
    seed: *two-tetrads

  tetromino-seeds:
    title: Most crosses from each tetromino
    puzzle: crosses
    objective: max-crosses
    sweep: {cells: 4}
    time_limit: 10

  pentomino-seeds:
    title: Most crosses from each pentomino
    puzzle: crosses
    objective: max-crosses
    sweep: {cells: 5}
    time_limit: 10

  growth-band:
    title: Crosses that climb for ever from an endless band
    puzzle: growth
    shift: [0, 4]
    width: 4
    wraps: true

  growth-strip:
    title: Can crosses repeat every four rows in a strip?
    puzzle: growth
    shift: [0, 4]
    width: 16

  pentomino-any:
    title: Two pentomino sets in a 12×12 square
    puzzle: packing
    objective: any
    board: 12x12
    pieces: pentominoes
    time_limit: 10
    published: {value: solved, by: 16 entrants of the 2020 Russian championship}

  pentomino-free-region:
    title: The largest free region
    puzzle: packing
    objective: max-free-region
    board: 12x12
    pieces: pentominoes
    time_limit: 45

  pentomino-same-orientation:
    title: All twins in the same orientation
    puzzle: packing
    objective: any
    board: 12x12
    pieces: pentominoes
    same_orientation: true
    time_limit: 15

  pentomino-count:
    title: How many layouts are there?
    puzzle: packing
    objective: count
    board: 12x12
    pieces: pentominoes
    engine: search
    time_limit: 30

  # The article does not say which two U pieces he began with. We take the pair of a layout with r = 4.
  shamsutdinov-start:
    title: A reconstruction of Shamsutdinov's start
    puzzle: packing
    objective: min-r
    board: 12x12
    pieces: pentominoes
    given: |
      .UUU
      uUuU
      uuu.
    r_at_most: 8
    beam_width: 10000
    engine: search
    target: 4
    time_limit: 30

  rectangles:
    title: Which rectangles hold both sets?
    puzzle: packing
    objective: any
    pieces: pentominoes
    sweep: {width: [11, 15], height: [9, 12], cells: [120, 144]}
    time_limit: 6

  small-square-min-r:
    title: Closest twins of L, P, T and U on 7×7
    puzzle: packing
    objective: min-r
    board: 7x7
    pieces: [L, P, T, U]

  small-square-max-r:
    title: Farthest twins of the tetrominoes on 7×7
    puzzle: packing
    objective: max-r
    board: 7x7
    pieces: tetrominoes

  tilings-10x6:
    title: Tilings of 10×6 with one pentomino set
    puzzle: packing
    objective: count
    board: 10x6
    pieces: pentominoes
    sets: 1
    contact: any
    published: {value: "2,339 up to symmetry", by: David Goodger's Polyform Puzzler}
