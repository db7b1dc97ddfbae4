instances:
  searched:
    puzzle: crosses
    objective: count
    seed: XX/XX
    parts: 3
  proved:
    puzzle: packing
    objective: max-r
    board: 5x4
    pieces: {A: XX, B: XX/X.}
    engine: sat
    time_limit: 300
    parts: 2
