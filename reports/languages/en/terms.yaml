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
    min-pieces: {name: Fewest pieces, task: Place as few pieces as possible., value: "Pieces: {value}"}
    max-enclosed:
      name: Most cells enclosed
      task: Build a fence that encloses as many empty cells as possible.
      value: "Enclosed cells: {value}"
    count:
      name: Number of layouts
      task: "How many layouts are there?"
      value: "Layouts: {value}"
    min-score: {name: Lowest score, task: Make the score as low as possible., value: "Score: {value}"}
    max-score: {name: Highest score, task: Make the score as high as possible., value: "Score: {value}"}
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
  contact: {none: no touching, corners: corners may touch, any: pieces may touch}
  turns: {free: mirror images allowed, rotate: no flipping, fixed: no turning}
  symmetry:
    mirror: mirror symmetry
    central: central symmetry
    quarter: quarter-turn symmetry
    left-right: left–right symmetry
    top-bottom: top–bottom symmetry
    diagonal: diagonal symmetry
    half-turn: half-turn symmetry
    quarter-turn: quarter-turn symmetry
  same_orientation: twins face the same way
  r_at_most: r ≤ {value}
  r_at_least: r ≥ {value}
  distances: set distances
  given: some pieces given
  dominoes: dominoes
  trominoes: trominoes
  hexominoes: hexominoes
  one-sided-pentominoes: one-sided pentominoes
  many_pieces: "{number} shapes"
  copies: "copies: {amount}"
  some_copies: with copies
  sets: "{sets} sets"
  unlike_sets: "{sets} different sets"
  cover: some cells to cover
  cover_all: whole board covered
  keep_empty: some cells kept empty
  empty: {connected: empty cells joined}
  row_counts: row counts
  column_counts: column counts
  score: score = {formula}
  seed: seed of {size}
  shift: shift ({dx}, {dy})
  width: strip {width} wide
  any_width: any width
  wraps: repeated every {width} columns
  box: "{width}×{height}×{depth}"
  solid: shaped solid, {width}×{height}×{depth}
  lattice: {hexagonal: hexagons, triangular: triangles, cubic: cubes}
  trihexes: trihexes
  tetrahexes: tetrahexes
  pentahexes: pentahexes
  pentiamonds: pentiamonds
  hexiamonds: hexiamonds
  heptiamonds: heptiamonds
  soma: Soma pieces
  tetracubes: tetracubes
  pentacubes: pentacubes
  covered: {connected: covered cells joined}
  blocks_rest: no room for another piece
  blocks: no room for {shapes}
  require: "conditions: {number}"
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
  all_of_many: Place {sets} full sets of the pieces, without overlap.
  some_of_many: Use each piece at most once in each of {sets} sets, without overlap.
  one_set: Place the pieces without overlap.
  like_sets: Place {sets} sets of the same pieces, without overlap. The numbers of copies hold for each set.
  unlike_sets: Place {sets} sets, each with its own pieces, without overlap.
  copies_of_each: "Copies of each piece: {amount}."
  copies: "Copies of {names}: {amount}."
  pieces_in_set: Set {number} has one of each of {names}.
  copies_in_set: "Set {number} has {names} (copies of each: {amount})."
  unjoined: A piece in several parts moves as one, and keeps the gaps between its parts. Other pieces may lie in those gaps, if the rule on touching allows it.
  contact_in_one_set:
    none: Pieces must not touch, even at a corner.
    corners: Pieces may meet at corners, but not along an edge.
    any: Pieces may touch freely.
  other_sets: Pieces of different sets may touch.
  cover: Every cell with a black circle must be covered.
  cover_all: Cover the whole board.
  keep_empty: Every cell with a white circle must stay empty.
  empty: {connected: "The empty cells must form one patch, joined by their edges."}
  row_counts: A number to the right of a row says how many of its cells are covered.
  column_counts: A number under a column says how many of its cells are covered.
  points: The number in a cell is its points. A cell with no number has none.
  score: Score = {formula}.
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
  solid_contact:
    none: Pieces{of_one_set} must not touch, even along an edge or at a corner.
    corners: Pieces{of_one_set} may meet along edges and at corners, but not face to face.
  of_one_set: " of one set"
  solid_turns:
    free: Pieces may be turned in space, and replaced by their mirror images.
    rotate: Pieces may be turned in space in any way.
    fixed: Pieces may not be turned.
  solid_empty: {connected: "The empty cells must form one region, joined by their faces."}
  covered: {connected: "The covered cells must form one patch, joined by their edges."}
  solid_covered: {connected: "The covered cells must form one solid, joined by their faces."}
  motion:
    left-right: Reflection in the dashed vertical line
    top-bottom: Reflection in the dashed horizontal line
    diagonal: Reflection in the dashed diagonal
    half-turn: A half turn about the marked centre
    quarter-turn: A quarter turn about the marked centre
  symmetric: "{motion} must take each piece onto itself, or onto a piece of the same name and set."
  blocks_rest: No spare piece may fit anywhere on the board.
  spare: A spare piece is kept out only by other pieces, the rule on touching and white circles. No other rule binds it.
  blocks: "The empty cells must leave no room for any of these, turned as the pieces may be, whatever it would touch: {shapes}."
  piece_points: "The pieces’ points (★) are: {points}. Any other piece has none."
  corner_counts: A number on a corner says how many of the cells that meet there are covered.
  ring_counts: A boxed number in the middle of a cell says how many of the cells that touch it, even at a corner, are covered.
  region_counts: A small number in the corner of a framed region says how many of its cells are covered.
  set_counts: A number in a set’s colour counts only the cells that this set covers.
  set_cover: A cell with a circle in a set’s colour must be covered by that set.
  set_avoid: A cell with a cross in a set’s colour must not be covered by that set.
  piece_cover: A cell with a name in a circle must be covered by a piece of that name.
twins:
  hint: Point at a piece to see its twin and the distance between them.
  distance: "Twins {letter}: distance {distance}, which adds {square} to r."
  table: The distance d between each pair of twins. Their squares add up to r.
amount:
  exactly: exactly {most}
  between: from {least} to {most}
  at_most: at most {most}
  at_least: at least {least}
  any: any number
score:
  pieces: pieces placed
  covered: cells covered
  points: points of the covered cells
  r: r
  distance: sum of the twins’ distances
  touching: pairs of twins that share an edge
  shared_edges: cell edges shared by twins
  part: "{term}: {amount}"
  weighted_part: "{term}: {amount}, which adds {product}"
  piece_points: points of the placed pieces
  enclosed: cells enclosed
definition:
  twins: Twins are the two pieces with the same name, one from each set.
  distance: The distance d between twins is the number of cells passed on the shortest walk from one to the other, going across and down, whatever lies in the way. A shared edge gives 0, and a shared corner 1.
  r: r is the sum of d² over all pairs of twins.
  table: The table has a column for each pair of twins.
  free_region: The free region is the largest patch of empty cells that are joined by their edges. Its size is its number of cells.
  parts: Each part of an unjoined piece carries its name. A small number tells its copies apart.
  complete: A position is complete when no cross can be added.
  crosses: The crosses of the seed are counted too.
  enclosed: An empty cell is enclosed if no walk over empty cells leads to it from off the board or from a hole. A walk may slip between two pieces at a corner.
  same_orientation: Twins face the same way if one can slide onto the other, with no turn and no flip.
  layers: Each layer is seen from above. Layer z = 0 is the bottom one, and its last row is at the front.
  copies: A number tells the copies of a piece apart.
  where:
    square: A cell is given as (x, y), by the numbers above the board and to its left.
    flat: A cell is given as (x, y), by the two small numbers in it.
    cubic: A cell is given as (x, y, z), by the numbers above its layer, to its left and under it.
key:
  set: Set {number}
  given: Given piece
  given_in_set: Given, set {number}
  hole: Not part of the board
  cover: Must be covered
  keep_empty: Must stay empty
  free_region: Free region
  walk: Shortest walk between twins
  seed: "Seed: the crosses at the start"
  move: Added cross, with the number of its move
  added: Added cross
  unordered: Cross to be added
  row: Row of three made by a move
  shift: The shift, from a cell to its copy in the next block
  earlier: Earlier blocks
  block: One block of moves
  later: Later blocks
  enclosed: Enclosed cells
  axis: Axis of symmetry
  centre: Centre of symmetry
tray:
  only_set: "Pieces to place:"
  each_set: "Pieces to place, in each set:"
  set: "Pieces to place, set {number}:"
  blocked: "Shapes that must fit nowhere:"
sheet:
  complete: Complete the layout, keeping all the rules.
  rejected: Not legal
  mistakes: Mistakes
  first_answers: These are the first {shown} answers of {total}.
  start: "Seed · crosses: {crosses}"
  move: "Move {number} of {moves} · crosses: {crosses}"
  solution: "{title}: solution"
  impossible: This puzzle has no solution.
  unsolved: The run gave no answer to draw.
  several: The count was not finished. It is at least {number}.
  uncounted: The count was not finished.
  unproved: This is the best answer found. It is not proved to be the best possible.
mistake:
  board: Board
  complete: Unfinished play
  contact: Pieces touch
  cover: Cell not covered
  keep_empty: Cell must stay empty
  empty: Empty cells
  final: Different position
  given: Given piece moved
  missing_piece: Missing piece
  occupied: Cell already taken
  overlap: Overlap
  repeated_piece: Too many copies
  row_of_four: Row of four
  row_of_three: No row of three
  sets: No such set
  shape: Wrong shape
  strip: Outside the strip
  symmetry: No symmetry
  turns: Forbidden turn
  unknown_piece: Unknown piece
  row_counts: Wrong count in a row
  column_counts: Wrong count in a column
  same_orientation: Twins face different ways
  distances: Wrong distance
  r_at_most: r is too large
  r_at_least: r is too small
  require: Condition not met
  blocks: Room is left
  covered: Covered cells
condition:
  stated: "Required: {what}."
  more: "Conditions too many or too long to print here: {number}. The instance’s file has them all."
  layout: the layout
  piece: piece {name}
  set: set {number}
  piece_of_set: piece {name} of set {number}
  cells: the cells {cells}
  block: the cells in the block from {first} to {last}
  board: the board’s cells
  row: the cells in row y = {number}
  column: the cells in column x = {number}
  covers: "{who} covers {amount} of {where}"
  covers_none: "{who} covers none of {where}"
  covers_all: "{who} covers each of {where}"
  covers_cell: "{who} covers {cell}"
  avoids_cell: "{who} does not cover {cell}"
  placed: "{who} lies exactly on {cells}"
  not: it is not true that {what}
  and: ", and "
  or: ", or "
  always: anything holds
  never: one of no choices holds
