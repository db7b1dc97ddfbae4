instances:
  square:
    puzzle: packing
    objective: count
    board: 6x6
    pieces: [L, P, U]
    engine: search
    parts: 2
  narrow:
    puzzle: packing
    objective: count
    board: 17x2
    pieces: [L, P, U]
    engine: search
    parts: 2
