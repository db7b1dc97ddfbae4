# The puzzles' rules and objectives, in drawings and on the site.
language: {name: English, short: EN, decimal_mark: ".", thousands_mark: ","}
puzzle: {packing: Packing pieces, crosses: The game of crosses, growth: Growth that repeats}
objective:
  packing:
    any: {name: Any layout, task: Find a layout that keeps all the rules.}
    min-r:
      name: Smallest r
      task: "Bring the twins close: make r, the sum of their squared distances, as small as possible."
      value: r = {value}
    max-r:
      name: Largest r
      task: "Push the twins apart: make r, the sum of their squared distances, as large as possible."
      value: r = {value}
    max-free-region:
      name: Largest free region
      task: Leave the largest possible connected patch of empty cells.
      value: "Free region: {value}"
    max-pieces: {name: Most pieces, task: Place as many pieces as possible., value: "Pieces: {value}"}
    count:
      name: Number of layouts
      task: "How many layouts are there?"
      value: "Layouts: {value}"
  crosses:
    max-crosses: {name: Most crosses, task: Grow the seed to as many crosses as possible., value: "Crosses: {value}"}
    min-crosses:
      name: Fewest crosses
      task: Run out of moves with as few crosses as possible.
      value: "Crosses: {value}"
    count:
      name: Number of complete positions
      task: "In how many different positions can the game end?"
      value: "Complete positions: {value}"
    order: {name: Order of moves, task: Find an order in which all the added crosses can be played.}
  growth:
    any: {name: Periodic growth, task: "Find a block of moves that can be played again and again, each time one shift further on."}
summary:
  rectangle: "{width}×{height}"
  shaped: shaped board, {width}×{height}
  pentominoes: pentominoes
  tetrominoes: tetrominoes
  pieces: pieces {letters}
  one_set: one set
  contact: {corners: corners may touch, any: pieces may touch}
  turns: {rotate: no flipping, fixed: no turning}
  symmetry: {mirror: mirror symmetry, central: central symmetry, quarter: quarter-turn symmetry}
  same_orientation: twins face the same way
  r_at_most: r ≤ {value}
  r_at_least: r ≥ {value}
  distances: set distances
  given: some pieces given
  seed: seed of {size}
  shift: shift ({dx}, {dy})
  width: strip {width} wide
  any_width: any width
  wraps: repeated every {width} columns
terms:
  all_of_1: Place every piece once, without overlap.
  all_of_2: Place two full sets of the pieces, without overlap.
  some_of_1: Use each piece at most once, without overlap.
  some_of_2: Use each piece at most once in each of two sets, without overlap.
  contact:
    none: Pieces of one set must not touch, even at a corner.
    corners: Pieces of one set may meet at corners, but not along an edge.
    any: Pieces may touch freely.
  turns:
    free: Pieces may be turned and flipped.
    rotate: Pieces may be turned, but not flipped.
    fixed: Pieces may be neither turned nor flipped.
  central: A half turn of the board must take each piece onto its twin.
  same_orientation: Twins must face the same way.
  r_at_most: r must be at most {value}.
  r_at_least: r must be at least {value}.
  given: The given pieces stay where they are.
  distance: The twins {letter} must be at distance {range}.
  three: Each new cross must make a row of three adjacent crosses, across, down or diagonally.
  four: It must not be part of a row of four or more.
  symmetry:
    mirror: The complete position must have mirror symmetry.
    central: The complete position must look the same after a half turn.
    quarter: The complete position must look the same after a quarter turn.
  shift: Each block repeats the one before it, {dx} to the right and {dy} down.
  width: All crosses lie in a strip that follows the shift. Its width is {width}.
  any_width: The strip may have any width.
  wraps: The pattern also repeats every {width} columns. Its seed is an endless band, so it says nothing about finite seeds.
twins:
  hint: Point at a piece to see its twin and the distance between them.
  distance: "Twins {letter}: distance {distance}, which adds {square} to r."
  table: The distance d between each pair of twins. Their squares add up to r.
