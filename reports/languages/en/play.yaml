# The editor and the game.
play:
  needs_script: This page needs JavaScript.
  bad_link: This link does not hold a position that this site can open, so it was ignored.
  tools: Tool
  board: Board
  undo: Undo
  redo: Redo
  clear: Clear
  start: Start from
  keys: "Keyboard, on the board: arrows move, Space or Enter presses a cell, Ctrl+Z undoes."
  cell: "Cell {x}, {y}: {content}"
  empty: empty
  export: Hand it to the solver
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
  import: Open an answer
  open_pasted: Open the pasted text
  open_file: Open a file…
  not_a_result: This is not a result file of gridproof.
  too_large: This file is too large to open.
  does_not_fit: This answer does not fit the board and the rules, so it was not opened.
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
  meter: {placed: Pieces, r: Score r, score: Score, free: Free region, freedom-0: "S, first set", freedom-1: "S, second set"}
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
    empty: The empty cells are not all joined by edges.
    row_counts: "Covered cells in row {index}: {count}, and there must be {wanted}."
    column_counts: "Covered cells in column {index}: {count}, and there must be {wanted}."
  tray_copies: "copies placed: {copies}"
  holding: "{letter} is in your hand. Press a cell to put it down. Escape or a tool puts it back."
  unfinished: Keep drawing. The dashed cells are not a whole piece yet.
  legal: This layout keeps every rule.
  more_mistakes: "Other mistakes: {count}."
  no_limit: none
  too_large: A board has at most {cells} cells.
  pieces_lost: "Pieces taken off because they no longer fit: {count}."
  holes_lost: The new board has no holes.
  undo_hint: Undo brings them back.
  solve: Solve
  is_unique: Is it unique?
  mend_first: First finish your pieces and mend the mistakes.
  how_to_solve: "This page cannot search by itself. For the same editor with a Solve button, install gridproof and run"
  import: Paste a layout in letters, with capitals for the first set, or open the result.json of a run.
  other_puzzle: This result is not a packing.
  no_layout: There is no layout in this text. Write a letter for each covered cell and a dot for each empty one.
  unknown_letter: This puzzle has no piece {letter}.
  rules: The other rules of this puzzle
  cannot_edit: The editor checks these rules but cannot change them. Nor can it change the shapes, their copies, the number of sets or the board’s holes. Change those in the instance file, and open it with gridproof edit.
  fixed_size: The size is fixed too, because the clues belong to this board.
  rule:
    copies: The tray shows how many copies of each piece are placed, and how many there should be.
    cover_all: Every cell must be covered.
    cover: Every cell with a black dot must be covered.
    keep_empty: Every cell with a cross must stay empty.
    empty: The empty cells must all be joined by edges.
    row_counts: A number on the right says how many cells of that row are covered.
    column_counts: A number below says how many cells of that column are covered.
    points: A small number in a cell is the points for covering it.
    given: Pieces with a thick outline are given.
    score: The score is {sum}.
  term:
    pieces: pieces placed
    covered: cells covered
    points: points
    r: r
    distance: twins’ distances
    touching: touching pairs of twins
    shared_edges: edges that twins share
  export: This instance has your own pieces, the lighter ones, as given. Save it and run gridproof solve on it, or add it to the config, and the solver will place the rest.
  no_export: Finish your pieces and mend the mistakes, and the instance will appear here.
  unique: Is the solution unique?
  freedom_title: What S tells you
  freedom: S is Konstantin Shamsutdinov’s degree of freedom, the room that one colour has to spare. Once it falls below zero the layout cannot be finished.
  freedom_terms: A cell is free for a colour if one of its unplaced pieces can still cover it. The formula counts free cells (f0), edges between them (fi), free 2×2 blocks (fc), blocks with just one diagonal free (fd) and the unplaced pieces’ cells (p0); sp is the same long sum over those pieces. Where pieces of one set may touch, only the first term applies.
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
  export: This instance has your seed. Save it and run gridproof solve on it, or add it to the config.
  no_export: Draw a seed, and the instance will appear here.
  showing: "This play is being shown, and your own game is kept. Crosses: {total}."
  back: Back to your game
  no_symmetry: The instance asks for a symmetry. The game does not keep that rule, in your moves or in the best continuation.
  continuation: Best continuation
  how_to_solve: "This page cannot search by itself. For the same game with a “Best continuation” button, install gridproof and run"
  import: Paste or open the result.json of a run, and its play is shown.
  other_puzzle: This result is not a game of crosses.
