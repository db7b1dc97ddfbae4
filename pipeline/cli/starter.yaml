# Each entry under `instances` is one question. `gridproof run` solves them all into results/NAME/ and
# builds results/site/index.html. After an edit, it solves only what changed.
site:
  title: Our puzzles
  intro: These are the puzzles that we have set, and the best answers that we know.
  languages: [en]

# Before a round is played, keep its answers out of the site:
# defaults:
#   solution: hidden

instances:
  tetrad-max:
    title: Most crosses from a 2×2 block
    puzzle: crosses
    objective: max-crosses
    seed: |
      XX
      XX

  tetrad-min:
    title: Fewest crosses from a 2×2 block
    puzzle: crosses
    objective: min-crosses
    seed: |
      XX
      XX

  small-max-r:
    title: Twins as far apart as they can be on 6×6
    puzzle: packing
    objective: max-r
    board: 6x6
    pieces: [L, P, U]

  soma:
    title: The Soma cube
    puzzle: packing
    objective: count
    board: 3x3x3
    pieces: soma

  pentominoes:
    title: Two sets of pentominoes on 12×12
    puzzle: packing
    objective: any
    board: 12x12
    pieces: pentominoes
    time_limit: 60
