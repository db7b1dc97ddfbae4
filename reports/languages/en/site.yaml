# Every language file has these keys and the same {blanks}. Values are plain text, never HTML.
site:
  title: Grid puzzles
  skip: Skip to the content
  sections: Sections
  languages: Language
  verified: An independent checker went over every answer shown as a result.
  translations: gridproof’s Ukrainian and Russian translations were made by a language model.
  made_with: Made with gridproof.
nav:
  index: Results
  rules: Rules
  editor: Packing editor
  game: Cross game
  questions: Big questions
  puzzles: Puzzles
front:
  read_rules: Read the rules.
  questions: The questions
  how_to_read: 'Each row shows what is known from all the evidence: this site’s runs, the records and the runs kept from earlier. The true answer lies inside the proven range, and a question stays open until that range closes. Comparisons with published values rest on our reading of the rules.'
  about_evidence: What counts as evidence?
  empty: There are no results yet.
  editor: Place the pieces yourself. Mistakes show at once, and the score follows every move.
  game: Draw a seed, grow it, and see how near you come to the best known play.
  proved: Proved
  open: Still open
  more_members: 'More rows: {count}'
  claimed: Claimed, with no proof at hand
  plot: A full dot is proved. An open dot is the best known, and a line is the range that is still open. A × means that there is no answer.
column:
  question: Question
  published: Published
  record: On record
  range: Proven range
  evidence: Evidence
  best: Best known
  known: What is known
state:
  settled: Settled
  impossible: Impossible
  open: Open
  solved: Solved
  counted: Counted
  claimed: Claimed
  hidden: Answer hidden
ours:
  number: '{value}'
  so_far: '{value} found'
  found: A solution
  none: None exists
  nothing: Nothing found
  distinct: '{value} up to symmetry'
  estimate: 'Estimate, not a count: about {value}'
  beats: Beats the published value
  matches: Equals the published value
  size: an estimate of the search’s size, about {value} positions
  not_run: none is stored
  rejected: rejected by the checker
  failed: no result
  rough_estimate: Roughly {value}, by sampling; more likely too low than too high
range:
  exactly: exactly {lower}
  between: '{lower} to {upper}'
  at_least: at least {lower}
  at_most: at most {upper}
  claimed: '{range} (claimed)'
evidence:
  witness:
    short: Checked example
    long: An answer was found, and a separate program checked it against the rules. It shows what can be done, not what cannot.
  checked-proof:
    short: Checked proof
    long: A SAT solver wrote out a proof and a different program checked it. What is trusted is the translation of the puzzle into logic, and the checker.
  checked-dual:
    short: Bound checked exactly
    long: The bound is a weighted sum of inequalities that every layout obeys, added up again in exact arithmetic.
  exhaustive:
    short: Exhaustive search
    long: A search went through all the possibilities. It leaves no proof to check, so the search program is trusted.
  solver-claim:
    short: A solver’s word
    long: A solver reported this, and no proof of it was checked.
  trivial:
    short: Simple counting
    long: It follows at once from the rules, for instance from the number of cells or the size of the board.
  second:
    short: Confirmed by a second program
    long: A second search, which shares no code with the first, went through all the possibilities again and agreed.
  sat-proof:
    short: Confirmed by a SAT proof
    long: The claim was put to a SAT solver, and a different program checked the solver’s proof. That proof was not kept.
  tally:
    short: Counted so far
    long: An unfinished count met this many different answers. Only those that it kept can be checked; for the rest the program is trusted.
  uncertified:
    short: A claim, without a usable certificate
    long: The run says that it checked a certificate, but that is gone, or can no longer be tied to the puzzle. Until the work is repeated, this is only the run’s word.
explanation:
  best: This is the best possible. No better answer exists.
  exists: It can be done, and here is how.
  counted: The count is finished and exact.
  unique: The solution is unique. The count is finished and found no other.
  several: There is more than one solution. One is shown here and another below.
  impossible: This cannot be done. It was shown that no answer exists.
  unproved: This is the best answer known. A better one has not been ruled out.
  uncounted: The count is not finished, so the true number may be larger than the number found.
  nothing: No answer is known, and nothing shows that there is none. Either may be true.
  hidden: The answer is not published yet. You can check your own against the rules.
  claimed: A run reported this as final, but we hold no proof of it that can be checked.
stopped:
  settled: The run had nothing more to look for.
  target: The run stopped on reaching its target.
  stop_after: The run stopped at the number of answers it was asked for.
  time_limit: The run stopped at its time limit.
  max_positions: The run stopped at its limit on positions.
  interrupted: The run was interrupted.
  error: The run stopped on an error.
  spent: The run stopped when its methods had nothing more to try.
estimate:
  title: An estimate, not a count.
  text: Random sampling suggests about {value}, with a nominal {percent}% interval from {low} to {high}. A sample can miss rare, heavy branches, so the true number may still be higher.
  method: 'The search keeps a weighted random sample of each layer. Independent passes: {samples}.'
  unchecked: Roughly {value}, by sampling; more likely too low than too high. A sample can miss rare, heavy branches, and this run did not keep the figures that would test an interval, so none is given.
  no_interval: Roughly {value}, by sampling; more likely too low than too high. A few answers carry most of the sample’s weight, so no interval is given.
page:
  terms: The rules here
  pieces: The pieces
  seed: Seed
  added: Added cross
  row: The move’s row of three
  scrolls: '← The board is long: slide it sideways. →'
  too_many_moves: There are too many moves to number here. The text download has them in order.
  unplayable: Can never be played
  try: Try it yourself
  open_in_editor: Edit this layout
  open_in_game: Open in the game
  others: Other answers from this run
  second_solution: A second solution
  answer_number: Answer {number}
  error: What went wrong
  rejected: The checker rejected this run’s result, so nothing from it is shown or used.
  limit: A limit cut the work short.
  total: Total
  kept: This run was kept on {date}, and was not repeated for this site.
  doubted: This run’s bounds did not pass a check, so they are not used.
  overruled: Other evidence contradicts this run’s bounds, so they are not used.
  answers_checked: Its answers were verified again.
  bounds_trusted: What it ruled out or counted is taken on trust.
  control: Control
  control_about: It sets the same search a task whose answer is known. A search that threw good layouts away would miss that answer.
  related: More on this puzzle
  spent_estimate: This run only estimated how long a search would take. The question has since been answered by other runs.
  not_run: We hold no run of this instance. All that this page says comes from the evidence under “How we know”.
replay:
  play: Replay
  pause: Pause
  back: Previous move
  forward: Next move
  step: Move
  seed: 'The seed. Crosses: {total}.'
  move: 'Move {number} of {moves}. Crosses: {total}.'
census:
  title: Complete positions by size
  about: Positions are counted on the fixed grid. Those that differ only by a turn, a flip or a shift have the same shape.
  partial: The count is not finished, so these are only the positions met so far.
  size: Crosses
  count: Positions
  distinct: Shapes
  mirror: Mirror
  central: Central
  quarter: Quarter turn
  gallery: Gallery of complete positions
  gallery_about: 'One picture for each shape, largest first; the symmetric ones are framed. Open one to replay or download it. Shapes shown: {shown}.'
  gallery_cut: 'Shapes in all: {total}.'
  crosses: 'Crosses: {value}'
  copies: 'on the grid: {value}'
  position: Complete position {number}
  previous: Previous
  next: Next
record:
  about: This answer was kept from earlier work, and was verified again for this page.
  by: Found by
  date: Date
  random_seed: Random seed
  commit: Commit
  command: Started in the authors’ folder as
engine:
  search: Search
  sat: SAT solver
  ilp: ILP solver
  dual: Linear bound
  counting: Counting
  start: Starting answer
  merge: Merged parts
run:
  evidence: How we know
  lower: Lower bound
  upper: Upper bound
  engine: Method
  chart: The bounds against time, in seconds. Each mark shows which method moved a bound.
  history: Every change of a bound
  seconds: Seconds
  positions: Positions examined
  status: Status
  parts: Parts finished
  this: This run
  failed: Run failed
  not_unique: Not unique
  not_used: This run’s bounds are not used
  kept_parts: 'Taken on trust from earlier work: {count}'
  model:
    cnf: 'The puzzle as a formula for a SAT solver:'
    lp: 'The puzzle as an integer program:'
layers:
  title: Layer by layer
  about: The search adds one piece at a time and keeps only the most promising positions. This is its last pass.
  pieces: Pieces
  rated: Rated
  dead: Dead ends
  merged: Repeats
  kept: Kept
questions:
  lede: The larger questions, what is known about each, and exactly what was searched. The answers and tables are worked out from the evidence; the explanations are the authors’ own.
  more: 'Part of a larger question:'
  searched: What was searched
  kept: Kept on {date}
  spent: 'Processor time of these runs: {time}.'
  runs: 'Pages that bear on this: {count}'
searched:
  everything: 'Every case. Positions: {positions}.'
  some_parts: 'Parts of an exhaustive search that are finished: {done} of {total}. The rest may hold anything.'
  positions: 'Positions: {positions}.'
  beams: 'Wide beam passes: {count}, of width {widths}, in the scan orders {orders}. Most pieces placed: {pieces}. A beam rules nothing out.'
  time: 'This run’s processor time: {time}.'
  size: An exhaustive search would visit about {value} positions, with a rough {percent}% interval from {low} to {high}.
  size_time: That is about {time} of processor time, at the speed measured in this run.
  size_method: 'Method: the search’s own tree, in the scan order {order}, is expanded a piece at a time, and a weighted random sample of each layer is kept. Independent passes: {samples}.'
duration:
  seconds: '{value} s'
  minutes: '{value} min'
  hours: '{value} h'
  days: '{value} days'
  years: '{value} years'
passes:
  title: Wide beam passes
  scan_order: Scan order
  width: Width
  goal: Aimed at
  random_seed: Random seed
  pieces: Pieces placed
growth:
  earlier: Earlier blocks
  block: One block, in order
  later: Later blocks
  strip: A piece of the strip. The line joins a cell to its copy in the next block.
  table: Shifts and widths ruled out
  table_about: No growth that repeats dx to the right and dy down fits a strip of the width shown, or any narrower one. Turned and mirrored shifts are ruled out with it. An entry with * is a claim, whose proof we do not hold; its page says how to repeat it.
  every_width: any
  none_known: No endless seed is known
  shifts_ruled_out: 'Shifts for which a run found no repeating growth possible, at least in a narrow strip: {value}'
download:
  title: Downloads
  size: '{value} kB'
  svg: picture
  png: picture
  text: the answer shown above
  instance: the question
  json: this run’s result
  missing: The result names the certificate {name}, which was not in its folder.
  certificate: certificate
  parts: the parts’ certificates
  cnf: for a SAT solver
  lp: for an ILP solver
  oversized: Models over {value} MB are not offered ({formats}). The command gridproof export writes them.
  source: the program that made this site
rules:
  title: The rules
  lede: Each puzzle’s page lists its own rules. This page explains the words that they use.
  pentominoes: A pentomino is five squares joined edge to edge. There are twelve of them, each named after a letter that it resembles.
  packing: Take two full sets in two colours and fit all 24 pieces into a 12×12 square, turning and flipping them as you like. The catch is that pieces of one colour must not touch, not even at a corner.
  packing_source: The puzzle is by Olga Leontyeva, from the 2020 Russian puzzle championship, and is discussed in the article “Pentominoes in a square”. The exact meanings of distance, free region and facing the same way are our reading of that article, and every comparison with its records rests on that reading.
  crosses: The paper has no edge. Begin with a few crosses, the seed, and add more one at a time, by two rules.
  complete: When no cross can be added the position is complete, and you count all the crosses, the seed included. The classic seed is the tetrad, a 2×2 block. We know of no proof that every seed stops growing.
  crosses_source: The game comes from the article “The game of configurations”. That the tetrad is the 2×2 block, and that a move may also make rows of two, is our reading of it.
  evidence_title: What counts as evidence
  evidence: Finding a good answer is one thing, and showing that there is no better one is another. Running out of time shows nothing. Each bound on this site rests on one of these.
  growth: Suppose that one block of moves could be played again and again, each time shifted by the same step. The first few blocks would then be a seed that never stops growing. Ruling this out for one shift says nothing about other shifts, nor about growth that does not repeat.
  aim: The aim is to finish with as many crosses as you can. You can also play for as few as you can, or for a symmetric position.
  inference: Evidence about one question often bears on another. An answer under stricter rules, or on a smaller board, also answers the looser question. What is impossible under looser rules is impossible under stricter ones. Each page shows the chain of such steps behind its range.
  any_packing: Lay pieces on the board along its grid, so that no two overlap and none sticks out. A puzzle says which pieces there are, how they may be turned, whether they may touch, and what its clues mean. A given piece stays where it is.
  apart: Each set of pieces has its own colour. Where pieces of one set must not touch, they may not even meet at a corner.
  distances:
    title: Twins and their distances
    text: The two pieces with the same letter are twins. Their distance is the number of cells you pass on the shortest walk from one to the other, going across and down, whatever lies in the way. Square each distance and add them up, and you have the layout’s score, r.
  same_orientation:
    title: Facing the same way
    text: Two pieces with the same letter, or twins, face the same way if one can be slid onto the other without being turned or flipped.
  free_region:
    title: The free region
    text: The free region is the largest patch of empty cells joined by edges.
example:
  allowed: Allowed.
  forbidden: Not allowed.
  apart: Pieces of one colour, kept apart.
  other_set: Different colours may touch.
  corner: One colour meets itself at a corner.
  distance_0: A shared edge is distance 0.
  distance_1: Meeting at a corner is distance 1.
  distance_3: Distance 3 adds 9 to r.
  free_region: Only the largest patch counts.
  end: The new cross ends a row of three.
  middle: It may fill the middle, and diagonals count.
  two: A row of two is not enough.
  four: This would be a row of four.
  shifted: One twin slides onto the other.
  turned: One twin is turned.
  flipped: One twin is flipped.
source:
  run: Another run
  kept: A kept run
  record: An answer on record
  second: The second program
  counting: From the rules alone
  sat-proof: A second check, by SAT
chain:
  lower: At least {value}
  upper: At most {value}
  exactly: Exactly {value}
  there:
    none: That puzzle has no answer.
    lower: There the result is at least {value}.
    upper: There the result is at most {value}.
  carried: The checker accepts that answer under this page’s rules too.
  wider: Every answer here would give one there, so the same holds here.
  narrower: Every answer there gives a different one here.
  r_ruled_out: The values of r that this rules out there are ruled out here too.
second:
  confirmed: The second program has finished a search of this question, and confirms the claim that it tested.
  contradicted: The second program contradicts a claim about this question.
  unchecked: The second program has not finished a search of this question, so it confirms nothing.
  time: 'Its processor time: {time}.'
  alone: The second program went through every case of this question.
rectangles:
  about: 'A layout also fits every larger board, so two boards settle each height: the longest that is too small, and the shortest that is large enough. Each links to the page that shows it.'
  height: Height
  too_small: Too small
  large_enough: Large enough
  between: Status
  board: '{width}×{height}, area {cells}'
  settled: No rectangle with fewer cells will do
  open: The smallest known; a smaller one is not ruled out
climb:
  title: Crosses can climb as far as you like
  caption: 'A seed of two rows, with {seed} crosses in all. Moves: {moves}. Rows climbed: {height}. One move of each kind is shown with the two crosses that it rests on.'
  pattern: With x to the right and y down, take the cells where 5x + y leaves the remainder 0, 1, 2 or 4 on division by 7. This pattern has no row of four in any direction, so a play that keeps to it never breaks the second rule.
  supports: Each cell of the pattern ends a row of three. Its two partners lie straight below it, below and to the left, below and to the right, or straight to the right, for the four remainders in turn. Partners to the right rest on lower rows themselves, so two full rows let you play the row above them.
  triangle: Each new row is only a few cells shorter than those below, so the play fills a triangle. A seed twice as wide climbs about twice as high, with about four times the moves. Turn the paper, and it climbs in any direction.
  meaning: This does not show a seed that grows for ever. It shows that no proof of finiteness can keep all plays within a fixed distance of the seed, or bound the moves by a multiple of the seed’s size.
quadrants:
  title: Why the search can finish
  caption: 'A dot marks a grid vertex that the set of its colour leaves unused: {total} in all. Each quarter’s share is written beside it, and the lightest quarter has been turned to the top left.'
  vertices: 'Two pieces touch exactly when they share a vertex of the grid, so a set uses each vertex at most once. Every layout therefore leaves the same number of vertices unused by one set or the other: {total}.'
  turning: Share that waste among the four quarters of the board. Turning or flipping a layout keeps its twins as far apart as they were. So it is enough to search the layouts whose first quarter has at most a quarter of the waste, and whose top half has at most half.
  pruning: The search fills the quarters in that order, and gives up a beginning as soon as it has wasted more than its share. It also counts a small charge for slim pieces, whose total is fixed too; the picture leaves that out.
recheck:
  title: Check it yourself
  install: These commands install gridproof in a folder of its own.
  source: The source code and the manual
  then: Every puzzle’s page has its files under “Downloads”, with the commands that check them. Run those in the same terminal.
  install_link: Install gridproof.
  about: Then save the files above in one folder, under their own names, and run these commands there.
  answer: Check the answer against the rules.
  unpack: Unpack the certificates.
  result: Check this run’s result. The command says what it takes on trust.
  outside: Or check the proof against its formula without gridproof, with drat-trim.
  deep: Repeat what was taken on trust, by a second method. This can take far longer than the run did.
  again: Solve the question afresh. If the time limit stops it, the same command carries on.
  elsewhere: Some of the evidence comes from other runs. Follow the links under “How we know” to their files.
  needs: You need Python 3.11 or newer; on Debian and Ubuntu, also the package python3-venv.
  install_from_archive: Save this archive and run the commands in its folder. They install gridproof there, and fetch the libraries that it needs.
  drat_trim: SAT proofs can also be checked without gridproof, by the independent checker drat-trim.
  own_answer: Check your own answer, saved as answer.txt, against the rules.
  on_windows: 'On Windows, the first two commands are these:'
intro:
  packing: Fit the pieces on the board.
  crosses: Grow a field of crosses, three in a row and never four.
  results: Here are our best answers, and what is proved about them.
hidden:
  heading: Puzzles to solve
  others: Puzzles with their answers
  answer: Yours to find
  check: Check an answer
status:
  optimal: best possible
  solved: solved
  counted: counted
  impossible: impossible
  feasible: answered, but not settled
  unknown: nothing settled
no_order:
  left_over: No order plays every added cross.
  crowded: 'In a row of four or more: {cells}.'
  unsupported: 'Without two earlier partners in a row of three: {cells}.'
  asymmetric: The final position does not have that symmetry.
  incomplete: 'The final position is not complete: another cross can be added.'
prices:
  title: Prices make the search short
  caption: A number is the price of a cell, and a dot shows that of a grid vertex. The outlined twins {letter}, from the best layout, are at distance {distance}. They earn {earned}, and pay about {paid}.
  scarce: Every pair of twins would like opposite corners, but there is room for few of them there. So give each cell and each grid vertex a price, highest near the corners. Twins earn the square of their distance, and pay for what they cover.
  ceiling: 'All the pieces together pay at most the price of the whole board. So r is at most that price plus each pair’s best possible profit. A layout falls short of this ceiling by exactly what it loses: the price of whatever it leaves unused, and the profit that its pairs forgo.'
  pruning: To beat the best layout, another may lose only a little, so the search gives up a beginning as soon as it has lost more than its share. A linear program chooses the prices. Poor prices would make the search slow, but never wrong.
obstacle:
  too_few_cells: The pieces cover {needed} cells, and the board has only {room}.
  too_few_usable: The pieces cover {needed} cells, and the board has only {room} that need not stay empty.
  too_few_corners: Pieces of one set may not share a grid vertex. One set needs {needed} vertices, and the board has only {room}.
  fits_nowhere: Piece {name} fits nowhere on the board.
  twins_too_far: The twins {name} must be {least} apart, and the board allows at most {most}.
  no_r: The limits and the board need r to be at least {least} and at most {most}.
  covered_and_empty: Cell {cell} must be covered, and must also stay empty.
  empty_cells_apart: The empty cells must be connected, and no path can join {one} to {other}.
  row_too_high: The count of row y = {at} is {count}, and only {cells} of its cells can be covered.
  row_too_low: The count of row y = {at} is {count}, and {cells} of its cells must be covered.
  column_too_high: The count of column x = {at} is {count}, and only {cells} of its cells can be covered.
  column_too_low: The count of column x = {at} is {count}, and {cells} of its cells must be covered.
  cells_too_high: The count of the cells from {at} is {count}, and only {cells} of its cells can be covered.
  cells_too_low: The count of the cells from {at} is {count}, and {cells} of its cells must be covered.
  totals: At least {least} cells are covered, going by {demand}, and at most {most}, going by {supply}.
  no_such_total: The clues need {amount} covered cells, and no choice of the pieces has that many.
  chessboard: Coloured as a chessboard, the cells to cover have {excess} more of one colour than of the other, and the pieces can make up a difference of at most {most}.
  chessboard_sums: Coloured as a chessboard, the cells to cover differ by {excess} between the two colours, and however the pieces lie, their own differences do not add up to that.
  going_by:
    pieces: the pieces
    cover: the cells that must be covered
    board: the board
    row: the row counts
    column: the column counts
number:
  shortened: '{start}…{end} (digits: {digits})'
  power: '{digit} × 10{exponent}'
classes:
  all: Every layout, up to symmetry
  best: Every best layout
  about: 'Layouts in all: {count}. Each is one of those shown here, or its image under a symmetry of the puzzle. Shown: {distinct}.'
sat-proof:
  confirmed: A checked SAT proof confirms the claim that it tested.
  contradicted: A SAT solver contradicts a claim about this question.
  unchecked: An attempt at a SAT proof did not finish, so it confirms nothing.
  alone: A SAT proof of this was checked, and was not kept.
