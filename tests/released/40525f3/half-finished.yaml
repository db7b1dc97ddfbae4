# These were stopped half way, by a `max_positions` that is not written here.
defaults: {threads: 1, time_limit: 600}
instances:
  half-packing: {puzzle: packing, objective: count, board: 6x6, pieces: [L, P, U], engine: search, search_mode: exhaustive, scan_order: quadrants}
  half-crosses: {puzzle: crosses, objective: count, seed: XX/XX, engine: search}
  half-cover: {puzzle: packing, objective: count, board: 20x3, sets: 1, contact: any, engine: search}
  half-split: {puzzle: packing, objective: count, board: 6x6, pieces: [L, P, U], engine: search, parts: 3}
