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
editor:
  title: Packing editor
  lede: Draw pieces cell by cell, or pick one from the tray and put it on the board.
  own: Two pentomino sets, empty board
  keys: 1 and 2 choose a colour, R turns, F flips, Delete removes a piece.
  set_0: First set
  set_1: Second set
  erase: Erase
  turn: Turn
  flip: Flip
  tray: Under each piece is the number of places where it still fits.
  tray_piece: "{letter}, places left: {places}"
  tray_placed: "{letter}, on the board"
  width: Width
  height: Height
  limit: Limit on r
  meter: {placed: Pieces, r: Score r, free: Free region, freedom-0: "S, first set", freedom-1: "S, second set"}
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
  export: This instance has your pieces as given. Save it and run gridproof solve on it, or add it to the config, and the solver will place the rest.
  no_export: Mend the mistakes, and the instance will appear here.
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
