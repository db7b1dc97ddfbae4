# Every language file has these keys and the same {blanks}. Values are plain text, never HTML.
site:
  title: Two puzzles on squared paper
  lede: Fit two sets of pentominoes into a square. Grow a field of crosses, three in a row and never four. Here are our best answers, what is proved about them, and what is still open.
  skip: Skip to the content
  sections: Sections
  languages: Language
  verified: Made with gridproof. An independent checker went over every answer before it was shown here.
  translations: The Ukrainian and Russian translations were made by a language model.
nav: {index: Results, rules: Rules, editor: Packing editor, game: Cross game, questions: Open questions}
front:
  read_rules: Read the rules.
  questions: The questions
  how_to_read: The true answer lies inside the proven range. A question stays open until that range closes, however good the best answer looks. Comparisons with published values rest on our reading of the rules.
  about_evidence: What counts as evidence?
  empty: There are no results yet.
  editor: Place the pieces yourself. Mistakes show at once, and the score follows every move.
  game: Draw a seed, grow it, and see how near you come to the best known play.
column:
  question: Question
  published: Published
  ours: Found in this run
  record: On record
  range: Proven range
  evidence: Evidence
state: {settled: Settled, impossible: Impossible, open: Open, several: Not unique, failed: Run failed, estimated: Estimate}
ours:
  number: "{value}"
  so_far: "{value} found"
  found: A solution
  none: None exists
  nothing: Nothing found
  distinct: "{value} up to symmetry"
  estimate: "Estimate, not a count: about {value}"
  beats: Beats the published value
  matches: Equals the published value
  size: About {value} positions
range:
  exactly: exactly {lower}
  between: "{lower} to {upper}"
  at_least: at least {lower}
  at_most: at most {upper}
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
    short: Every case searched
    long: A search went through all the possibilities. It leaves no proof to check, so the search program is trusted.
  solver-claim:
    short: A solver’s word
    long: A solver reported this, and no proof of it was checked.
  trivial:
    short: Simple counting
    long: It follows at once from the rules, for instance from the number of cells or the size of the board.
explanation:
  best: This is the best possible. No better answer exists.
  exists: It can be done, and here is how.
  counted: The count is finished and exact.
  unique: The solution is unique. The count is finished and found no other.
  several: There is more than one solution. One is shown here and another below.
  impossible: This cannot be done. It was shown that no answer exists.
  unproved: This is the best answer that the run found. A better one has not been ruled out.
  behind_record: This run did not do as well as the answer on record, which is shown below.
  uncounted: The count is not finished, so the true number may be larger than the number found.
  nothing: The run found no answer and did not show that there is none. Either may be true.
  failed: The run did not end normally, so the question is not settled. Whatever is shown here has been verified.
  estimated: This run searched for no answer. It sampled how much work an exhaustive search would be.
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
  text: "Random sampling suggests about {value}, with a {percent}% interval from {low} to {high}. Different answers really found: {found}."
  method: "Samples: {samples}. Method:"
page:
  terms: The rules here
  pieces: The pieces
  set_0: First set
  set_1: Second set
  given: Given (lighter)
  free_region: "Free region: {value}"
  seed: Seed
  added: Added cross
  row: The move’s row of three
  too_many_moves: There are too many moves to number here. The text download has them in order.
  unplayable: Can never be played
  try: Try it yourself
  open_in_editor: Edit this layout
  open_in_game: Open in the game
  others: Other answers
  second_solution: A second solution
  answer_number: Answer {number}
  error: What went wrong
  rejected: The checker rejected a stored answer, so it is not shown.
  limit: A limit cut the work short.
  total: Total
  kept: This run was kept on {date}, and was not repeated for this site. Its answers were verified again.
replay:
  play: Replay
  pause: Pause
  back: Previous move
  forward: Next move
  step: Move
  seed: "The seed. Crosses: {total}."
  move: "Move {number} of {moves}. Crosses: {total}."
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
  gallery_about: "One picture for each shape, largest first; the symmetric ones are framed. Shapes shown: {shown}."
  gallery_cut: "Shapes in all: {total}."
  crosses: "Crosses: {value}"
  copies: "on the grid: {value}"
record:
  about: The best answer kept from earlier work. It was verified again for this page. It is kept apart from this run, and the proven range above does not use it.
  by: Found by
  date: Date
  random_seed: Random seed
  commit: Commit
engine: {search: Search, sat: SAT solver, ilp: ILP solver, dual: Linear bound, counting: Counting, start: Starting answer, merge: Merged parts}
run:
  evidence: How we know
  verdict: The result
  title: The run
  lower: Lower bound
  upper: Upper bound
  engine: Method
  chart: The bounds against time, in seconds. Each mark shows which method moved a bound.
  history: Every change of a bound
  seconds: Seconds
  positions: Positions examined
  status: Status
  parts: Parts finished
  discarded: The certificate was checked but not kept.
  command: Run it again
layers:
  title: Layer by layer
  about: The search adds one piece at a time and keeps only the most promising positions. This is its last pass.
  pieces: Pieces
  rated: Rated
  dead: Dead ends
  merged: Repeats
  kept: Kept
questions:
  lede: The larger questions, how far we got, and exactly what was searched. The words above each table are the authors’ summary; the tables are made from the runs’ results.
  more: "More runs bear on this:"
  run: Run
  outcome: Outcome
  searched: What was searched
  kept: Kept on {date}
  spent: "Processor time of these runs: {time}."
searched:
  everything: "Every case. Positions: {positions}."
  some_parts: "Parts of an exhaustive search that are finished: {done} of {total}. The rest may hold anything."
  positions: "Positions: {positions}."
  beams: "Wide beam passes: {count}, of width {widths}, in the scan orders {orders}. Most pieces placed: {pieces}. A beam rules nothing out."
  time: "This run’s processor time: {time}."
  size: An exhaustive search would visit about {value} positions, with a rough {percent}% interval from {low} to {high}.
  size_time: That is about {time} of processor time, at the measured {rate} positions a second.
  size_method: "Method: the search’s own tree, in the scan order {order}, is expanded a piece at a time, and a weighted random sample of each layer is kept. Independent passes: {samples}."
duration: {seconds: "{value} s", minutes: "{value} min", hours: "{value} h", days: "{value} days", years: "{value} years"}
passes: {title: Wide beam passes, scan_order: Scan order, width: Width, goal: Aimed at, random_seed: Random seed, pieces: Pieces placed}
growth:
  earlier: Earlier blocks
  block: One block, in order
  later: Later blocks
  strip: A piece of the strip. The line joins a cell to its copy in the next block.
  table: Shifts and widths ruled out
  table_about: No growth that repeats dx to the right and dy down fits a strip of the width shown, or any narrower one. Turned and mirrored shifts are ruled out with it. Each entry rests on a checked proof, or with * on a solver’s word.
  every_width: any
download:
  title: Downloads
  size: "{value} kB"
  svg: Picture, SVG
  png: Picture, PNG
  text: Answer, text
  instance: Instance, YAML
  json: Result, JSON
  certificates: Certificates
  recheck: "To check the proof yourself, save the instance, the result and the certificates under the names they have here, and run:"
  missing: The result names the certificate {name}, which was not in its folder.
rules:
  title: The rules
  lede: Both puzzles need only squared paper and a pencil. Both are much harder than they look.
  pentominoes: A pentomino is five squares joined edge to edge. There are twelve of them, each named after a letter that it resembles.
  packing: Take two full sets in two colours and fit all 24 pieces into a 12×12 square, turning and flipping them as you like. The catch is that pieces of one colour must not touch, not even at a corner.
  measures_title: Keeping score
  twins: The two pieces with the same letter are twins. Their distance is the number of cells you pass on the shortest walk from one to the other, going across and down, whatever lies in the way. Square each distance and add them up, and you have the layout’s score, r.
  measures: You can try to make r small, or large. You can ask for central symmetry, where a half turn of the board takes each piece onto its twin, or for twins that all face the same way. Or you can make the free region large.
  packing_source: The puzzle is by Olga Leontyeva, from the 2020 Russian puzzle championship, and is discussed in the article “Pentominoes in a square”. The exact meanings of distance, free region and facing the same way are our reading of that article, and every comparison with its records rests on that reading.
  crosses: The paper has no edge. Begin with a few crosses, the seed, and add more one at a time, by two rules.
  complete: When no cross can be added the position is complete, and you count all the crosses, the seed included. The classic seed is the tetrad, a 2×2 block. We know of no proof that every seed stops growing.
  crosses_source: The game comes from the article “The game of configurations”. That the tetrad is the 2×2 block, and that a move may also make rows of two, is our reading of it.
  evidence_title: What counts as evidence
  evidence: Finding a good answer is one thing, and showing that there is no better one is another. Running out of time shows nothing. Each bound on this site rests on one of these.
  growth: Suppose that one block of moves could be played again and again, each time shifted by the same step. The first few blocks would then be a seed that never stops growing. Ruling this out for one shift says nothing about other shifts, nor about growth that does not repeat.
example:
  allowed: Allowed.
  forbidden: Not allowed.
  apart: Pieces of one colour, kept apart.
  other_set: Different colours may touch.
  corner: One colour meets itself at a corner.
  distance_0: A shared edge is distance 0.
  distance_1: Meeting at a corner is distance 1.
  distance_3: Distance 3 adds 9 to r.
  free_region: The free region is the largest patch of empty cells joined by edges.
  end: The new cross ends a row of three.
  middle: It may fill the middle, and diagonals count.
  two: A row of two is not enough.
  four: This would be a row of four.
