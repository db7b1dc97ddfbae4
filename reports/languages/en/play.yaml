# The editor and the game.
play:
  needs_script: This page needs JavaScript.
  bad_link: This page cannot open that position, so it was ignored.
  tools: Tool
  board: Board
  undo: Undo
  redo: Redo
  clear: Clear
  start: Start from
  keys: "Keyboard, on the board: arrows move, Space or Enter presses a cell, Ctrl+Z undoes."
  cell: "Cell {x}, {y}: {content}"
  empty: empty
  export: Save the puzzle
  form: Written as
  as_file: A file of its own
  as_entry: An entry for the config
  copy: Copy the instance
  copy_link: Copy the link
  copied: Copied.
  selected: Selected. Copy it with Ctrl+C.
  share: Share this position
  share_about: The whole position is in the link. Nothing is sent anywhere.
  own_rules: A puzzle with rules of its own
  busy: A search is running. Press Stop before you change the position.
  not_whole: Type a whole number from {least} to {most}.
  not_number: Type a number from {least} to {most}.
  save: Save as an instance
  not_saved: "Not saved: {cause}"
  import: Open a file, or check an answer
  open_pasted: Open the pasted text
  open_file: Open a file…
  not_a_result: This is not a result, a record or an instance of gridproof.
  too_large: This file is too large to open.
  does_not_fit: The answer does not fit the board and the rules.
  damaged: The link is damaged.
  unknown_start: It names a puzzle that is not on this page.
  unknown_key: The page does not know the rule “{key}”, so it could not check an answer.
  unknown_value: The page does not understand this value of “{key}”.
  not_own_instance: This page reads only instances as plain as those that it saves. Open this one with gridproof edit.
  not_packing: This is not a packing.
  not_crosses: This is not a game of crosses.
  copy_answer: Copy my answer
  preparing: Preparing the file…
  no_link: Too large for a link. Save the instance.
solver:
  time_limit: Time limit, seconds
  beam_width: Beam width
  growing: grows with time
  stop: Stop
  other: Show the other solution
  compiling: The search is being compiled. This is needed only the first time.
  running: Searching…
  found_so_far: "Found so far: {found}."
  found: Here is an answer. The verifier has checked it.
  best: Verified, and nothing is better.
  best_so_far: Verified, but a better answer may exist.
  nothing: No answer was found. That does not show that there is none.
  impossible: This position cannot be completed.
  unique: Yes, the solution is unique.
  several: No, there are at least two solutions.
  undecided: The search ended before it could tell whether the solution is unique.
  counted: "Solutions: {count}."
  uncounted: The count is not finished.
  failed: "The search failed, and your drawing is kept: {cause}"
  no_server: gridproof edit does not answer. Start it again, on the same port.
  mend_numbers: First correct the number that is marked.
  solve: Solve
editor:
  title: Packing editor
  lede: Draw pieces cell by cell, or take one from the tray. Drag a piece to move it.
  own: Two pentomino sets, empty board
  keys: 1 to 8 choose a set, R turns, F flips, Escape puts a piece back, Delete removes one.
  set_0: First set
  set_1: Second set
  set_2: Third set
  set_3: Fourth set
  set_4: Fifth set
  set_5: Sixth set
  set_6: Seventh set
  set_7: Eighth set
  erase: Erase
  turn: Turn
  flip: Flip
  tray: Under each piece is the number of places where it still fits.
  tray_piece: "{letter}, places left: {places}"
  tray_placed: "{letter}, on the board"
  width: Width
  height: Height
  limit: Limit on r
  meter: {placed: Pieces, r: Score r, score: Score, enclosed: Enclosed, free: Free region, freedom-0: "S, first set", freedom-1: "S, second set"}
  distances: "Twin distances: {list}"
  fine: No mistakes.
  solved: Solved! Every piece is in place and every rule is kept.
  given_moved: A given piece has been moved, so this is now a different puzzle.
  no_room: The piece does not fit there.
  no_place: "Dead end: there is no place left for {letters}."
  no_freedom: "Dead end: S is below zero, so the remaining pieces cannot all fit."
  mistake:
    shape: "Not a piece: the cells at {cell} do not make one of the shapes."
    repeat: "A repeat: {letter} is on the board more than once."
    contact: "Same-colour contact: the pieces at {cell} and {other} touch."
    symmetry: A half turn does not swap the twins {letter}.
    same_orientation: The twins {letter} do not face the same way.
    distances: The twins {letter} are at distance {distance}, and must be at {range}.
    r_at_most: r is {r}, above the limit of {limit}.
    r_at_least: r is {r}, below the limit of {limit}.
    copies: "Too many copies of {letter}: the most allowed is {most}."
    keep_empty: The cell {cell} must stay empty.
    cover: The cell {cell} still has to be covered.
    empty: The empty cells at {cell} are cut off from the others.
    row_counts: "Covered cells in row {index}: {count}, and there must be {wanted}."
    column_counts: "Covered cells in column {index}: {count}, and there must be {wanted}."
    image: The symmetry needs a match for {letter} at {cell}, on the outlined cells.
    condition: "Condition {number} is not met: {text}"
    blocks: "{letter} still fits at {cell}."
    covered: The covered cells at {cell} are cut off from the others.
    count_now: "Now: {count}."
  tray_copies: "copies placed: {copies}"
  holding: "{letter} is in your hand. Press a cell to put it down. Escape or a tool puts it back."
  unfinished: Keep drawing. The dashed cells are not a whole piece yet.
  legal: This layout keeps every rule.
  more_mistakes: "Other mistakes: {count}."
  no_limit: none
  too_large: A board has at most {cells} cells.
  pieces_lost: "Pieces taken off because they no longer fit: {count}. Undo brings them back."
  is_unique: Is it unique?
  mend_first: First finish your pieces and mend the mistakes. Each set needs at least one shape.
  how_to_solve: This page cannot search by itself. For the same editor with a Solve button, which also chooses clues and draws sheets, install gridproof and run
  import: Paste a layout in letters, with capitals for the first set, and it is checked. An instance, a result or a record brings its own rules.
  no_layout: There is no layout in this text. Write a letter for each covered cell and a dot for each empty one.
  other_size: "This layout is {typed}, and the puzzle’s board is {board}. Write every row in full, with a dot for each empty cell."
  unknown_letter: This puzzle has no piece {letter}.
  rules: The rules of this puzzle
  rule:
    copies: The tray shows how many copies of each piece are placed, and how many there should be.
    given: Pieces with a thick outline are given.
    placed: A faint piece must be placed just there.
    blocks: None of the shapes below may fit on the empty cells.
    piece_points: "Points of the pieces: {list}."
    condition: "Condition {number}: {text}"
    more_conditions: "Further conditions, which are checked too: {count}."
  export: This instance has your own pieces, the lighter ones, as given. Save it and run gridproof solve on it, or add it to the config, and the solver will place the rest.
  no_export: Finish your pieces and mend the mistakes, and the instance will appear here.
  unique: Is the solution unique?
  freedom_title: What S tells you
  freedom: S is Konstantin Shamsutdinov’s degree of freedom, the room that one colour has to spare. Once it falls below zero the layout cannot be finished.
  freedom_terms: A cell is free for a colour if one of its unplaced pieces can still cover it. The formula counts free cells (f0), edges between them (fi), free 2×2 blocks (fc), blocks with just one diagonal free (fd) and the unplaced pieces’ cells (p0); sp is the same long sum over those pieces. Where pieces of one set may touch, only the first term applies.
  mode: Mode
  play: Play
  other_lattice: The editor has only square cells. Use gridproof solve and gridproof draw for cubes, hexagons and triangles.
  disagrees: The rule “{key}” does not suit that board or those pieces.
setting:
  title: Set a puzzle
  lede: Shape the board, pick the pieces and mark the clues.
  keys: H, C, E, P, G and S choose the tools, and A adds the shape. Type a number beside a line.
  export: This instance has the rules, the clues and the given pieces. The rest of the layout on the board stays out of it.
  share_about: This link opens the puzzle for playing, without your solution. Nothing is sent anywhere.
  sheet: Download the sheet
  not_changed: Not changed.
  tool:
    board: Hole
    cover: Covered
    keep_empty: Empty
    points: Points
    given: Given
    shape: Shape
  hint:
    board: Press a cell to cut it out or put it back. Press a dotted box to type a line’s count.
    cover: Press the cells that must be covered. Press a mark to take it away.
    keep_empty: Press the cells that must stay empty. Press a mark to take it away.
    points: Press a cell and type its points. Enter goes on to the next cell.
    given: Press a piece to make it a given one, or to take that back. Place pieces first, by playing or solving.
    shape: Draw a shape anywhere on the board, then add it to the pieces.
  entry:
    row: Covered cells in row {index}
    column: Covered cells in column {index}
    points: Points
  add_shape: Add this shape
  large_shape: A piece has at most {most} cells.
  sets: Sets
  which_set: Pieces of
  every_set: Every set
  family: Family
  no_family: "None: I will draw them"
  own_shapes: My own shapes
  copies: Copies of each
  any: any
  about_shapes: "Under each shape are its name and its copies: 2, 0-3, 1+ or any."
  name_of: Name of {name}
  copies_of: Copies of {name}
  remove: Remove {name}
  bad_copies: Type a number of copies, or a range such as 0-3 or 1+.
  bad_name: A name has 1 to 8 letters or digits, and no other piece of the set may have it.
  contact:
    name: Pieces of one set
    none: Do not touch
    corners: Touch at corners
    any: Touch freely
  turns:
    name: Pieces may
    free: Turn and flip
    rotate: Only turn
    fixed: Only slide
  box:
    cover: The whole board must be covered
    empty: The empty cells must be joined
    covered: The covered cells must be joined
  more_rules: More rules, and the score
  symmetry:
    name: Symmetry
    none: none
    left-right: left–right mirror
    top-bottom: top–bottom mirror
    diagonal: diagonal mirror
    half-turn: half turn
    quarter-turn: quarter turn
    central: half turn that swaps twins
  blocks:
    name: No room may be left for
    none: no such rule
    rest: the pieces left over
    own: the instance’s shapes
  weights: A score adds up these terms, each times its weight.
  words: Title and text
  own_title: Title
  own_text: Your own words for the solver
  clues:
    about: gridproof can choose clues that leave the layout on the board as the only solution.
    pieces: Given pieces
    cells: Marked cells
    counts: Line counts
    none: None
    few: If needed
    all: All
    choose: Choose the clues
    remove: Remove the clues
    no_layout: "First put a solution on the board: press Solve, or play it yourself."
    no_kind: Allow at least one kind of clue.
    minimal: "The solution is now unique. Clues chosen: {count}, and none of them can be spared."
    enough: "The solution is now unique. Clues chosen: {count}. The search ended early, so some may be spare."
    unfinished: The search ended before it had clues that are enough, so the puzzle is unchanged.
game:
  title: Cross game
  lede: Add crosses one at a time. Each must make a row of three, and none may make a row of four.
  own: Your own seed
  keys: 1 plays, 2 draws the seed.
  play: Play
  draw_seed: Draw the seed
  meter: {total: Crosses, moves: Moves made, legal: Legal moves}
  hints: Show the legal moves
  seed_cell: seed
  move_cell: move {number}
  legal_cell: a legal move
  drawing: Press cells to add them to the seed or take them away. Changing the seed takes back the moves.
  no_seed: There is no seed yet. Choose “Draw the seed” and press a few cells.
  your_move: Your move. Press any cell; if it is not allowed, you will see why.
  complete: "The position is complete: no cross can be added. Crosses: {total}."
  refused:
    occupied: There is already a cross on that cell.
    too_short: A cross there would not make a row of three.
    too_long: A cross there would make a row of {length}, and more than three is not allowed.
    not_yours: This play is only being shown. Go back to your game to make a move.
    not_wanted: That is not one of the crosses to be added. To play freely, choose another question.
    too_far: That is as large as a position on this page can be.
  best_known: Best known for this seed
  unknown_seed: This site has no result for this seed. Copy the instance below to solve it.
  most: "Most crosses: {size}"
  fewest: "Fewest in a complete position: {size}"
  proven: Proved best.
  unproven: Not proved best.
  short_of: You need {gap} more.
  equalled: You have equalled it!
  beaten: You have beaten it!
  show: Show
  export: This instance has your seed and the chosen question. Save it and run gridproof solve on it, or add it to the config.
  no_export: Draw a seed, and the instance will appear here.
  showing: "This play is being shown, and your own game is kept. Crosses: {total}."
  back: Back to your game
  no_symmetry: The game does not check this in your own moves.
  continuation: Best continuation
  how_to_solve: "This page cannot search by itself. For the same game with a “Best continuation” button, install gridproof and run"
  import: Paste or open an instance, a result or a record. Its play is shown, if it has one.
  order_them: Play all the dotted cells, in an order that keeps the rules.
  ordered: Solved! Every cross has been played.
