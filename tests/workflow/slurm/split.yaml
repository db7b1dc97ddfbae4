instances:
  searched:
    puzzle: crosses
    objective: count
    seed: XX/XX
    parts: 3
  proved:
    puzzle: packing
    objective: min-r
    board: 7x7
    pieces: [L, P, T, U]
    engine: sat
    time_limit: 300
    parts: 2
