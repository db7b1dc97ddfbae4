defaults: {threads: 1, time_limit: 600}
site:
  questions:
    none: {title: Is there a layout?, instances: [no-layout]}
instances:
  result: {puzzle: packing, objective: max-r, board: 6x6, pieces: [L, P, U], engine: search}
  checkpoint: {puzzle: packing, objective: max-r, board: 6x6, pieces: [L, P, U], engine: search, search_mode: heuristic, target: 20}
  census: {puzzle: crosses, objective: count, seed: XX/X., engine: search}
  proof: {puzzle: packing, objective: max-r, board: 4x4, pieces: {I: XXX, V: XX/X.}, engine: sat}
  count-proof: {puzzle: packing, objective: count, board: 4x3, pieces: {A: XXX, B: XX/X.}, sets: 1, engine: sat}
  crosses-proof: {puzzle: crosses, objective: min-crosses, seed: XX/X., engine: sat}
  dual: {puzzle: packing, objective: max-r, board: 7x7, pieces: [L, P, T], engine: search, search_mode: heuristic, max_positions: 2000}
  no-layout: {puzzle: packing, objective: any, board: 7x6, pieces: tetrominoes, engine: search, search_mode: exhaustive}
  split: {puzzle: packing, objective: count, board: 6x6, pieces: [L, P, U], engine: search, parts: 3}
  split-crosses: {puzzle: crosses, objective: count, seed: XX/X., engine: search, parts: 2}
  split-cover: {puzzle: packing, objective: count, board: 6x6, pieces: dominoes, copies: any, sets: 1, contact: any, cover: all, engine: search, parts: 2}
  count: {puzzle: packing, objective: count, board: 6x6, pieces: [L, P, U], engine: search, search_mode: exhaustive, scan_order: rows}
