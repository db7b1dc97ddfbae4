"""The numbers that tune the bitboard search. They change its speed, and never what it proves."""

# Sharing the work. It goes by positions, not by the clock, so that `max_positions` repeats exactly.
BEAM_SHARE = 1.0  # the beam's share of the positions, which the next four are measured against
HOPEFUL_WALK_SHARE = 8.0  # for a walk that looks like finishing in time
HOPELESS_WALK_SHARE = 0.03  # for one that does not
ROOMY_POLISH_SHARE = 0.3  # for the polish on a roomy board
TIGHT_POLISH_SHARE = 0.01  # and on a tight one
POSITIONS_PER_SECOND = 3e6  # of the walk on one thread, to judge whether it can finish in time
LEAST_STEP = 500  # a step counts as this many positions, however few it rated
POSITIONS_PER_STEP = 150_000  # between two looks at the clock
ROOMY_BELOW = 0.73  # a board is roomy if the pieces cover less of it than this

# The beam.
FIRST_BEAM_WIDTH = 64  # each later pass is twice as wide
FEWEST_EXAMPLES = 1000  # a narrower pass is followed by no refit
MOST_EXAMPLES = 8000  # the positions of each layer that a refit reads
NARROWEST_NOTED = 10_000  # narrower passes are many, and the result does not list them
SMALLEST_SHARE = 16  # fewer parents than this are not worth another thread
R_REWARD = 0.03  # the rating of a unit of r on 12×12; it shrinks with the square of a board's span

# The rating.
MOST_EMPTY_CELLS = 80  # the network has seen no roomier board
RIDGE = 40.0  # how firmly a refit holds to the prior
TEMPER = 0.5  # below 1, a few very good children sway a fit less
LONGEST_ODDS = 8.0  # the most that one surprising position weighs in a fit
HOPE = 3.0  # a position rated this far below the median matters 1/e as much
FEWEST_WITH_CHILDREN = 20  # a layer with fewer living positions teaches nothing

# The polish.
POSITIONS_PER_TRY = 6000  # for putting the lifted pieces back
FEWEST_LIFTED = 2  # pieces in a try

# The walk.
WALKERS = 8  # fixed, so that a run with `max_positions` is the same on any number of threads
SIEVE_PACE = 10  # the sieve's positions in the time of one of the plain walker's
CELLS_COMPARED = 5  # with burdens, it branches on the tightest of so many next cells,
FEW_ENOUGH_MOVES = 3  # or on the first that has no more moves than this,
FEW_PLACES = 3  # or on a piece with at most this many places, plus a quarter of that cell's moves
TIPS_AHEAD = 10  # the sieve looks for the tip of a dead end among so many next cells
DESCENT_STEP = 0.2  # each round under prices allows this much more loss than the last
FULLEST_AFTER_A_MERGE = 0.8  # merging ends when it leaves this share of the memory in use

# The division into parts, and the choice of image. After a change, stored work no longer fits.
FEWEST_UNITS = 500  # prefixes are deepened until there are this many,
UNITS_PER_PART = 200  # and this many for each part,
MOST_UNITS = 100_000  # unless that would make more than this
VERTEX_CHARGE = 12  # the burden of a vertex that a set leaves unused
SLIM_CELL_CHARGE = 1  # of a cell of a slim piece, or the first half would take those easy pieces for free
BALANCING_ROUNDS = 6  # for dividing the loss of a pair between its two places

# The sampled count.
FIRST_SAMPLE_WIDTH = 40  # of the first pass
SAMPLE_GROWTH = 1.15  # each pass is this much wider than the last
FEWEST_PASSES = 6  # before any estimate is given
FEWEST_EFFECTIVE_LAYOUTS = 100  # an estimate that rests on fewer gets no interval
LAYOUTS_SHOWN_PER_PASS = 50  # so many go to the verifier, and count as found
SKEW = 2.0  # with this, the upper margin of a rough estimate is twice the lower
SPARSE_BELOW = 0.4  # if the pieces cover less of the board, it samples by piece without a trial
CELL_HANDICAP = 10  # sampling by piece is steadier, so by cell must come out this many times higher
PLACES_IN_A_SAMPLE = 16  # of the scarcest piece, when sampling by piece

# The sampled size of a walk.
FIRST_SIZING_WIDTH = 1000  # of the first pass
SIZING_GROWTH = 1.3  # each pass is this much wider than the last,
WIDEST_SIZING = 60_000  # up to this
TILT = 26.0  # spare vertices make a subtree larger, and together add at most this to its log priority
LAYERS_BEFORE_THE_PEAK = 3  # the walk is timed from this far above the widest layer
