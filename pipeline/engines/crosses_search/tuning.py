"""The numbers that tune the search for crosses. They change its speed, and never what it proves."""

# Sharing the work.
HEAD_START = 30_000_000  # most seeds are settled within this many positions,
HEAD_START_SHARE = 16  # so until then a proof gets this many for each of the annealing's
FIRST_ALLOWANCE = 500  # the positions of a lane's first steps, which are short because most seeds are small
REPEATABLE_LANES = 4  # fixed under `max_positions`, so that the number of threads changes nothing
FIRST_MARGIN = 24  # the cells round the seed; it doubles whenever a play reaches the edge

# The walk and the tree.
LONGEST_WALKED_PLAY = 200  # longer plays go to the tree, since the walk's cost grows with the square
WALK_STEP = 200_000  # the walk's positions between two looks at the clock
TREE_STEP = 1_000_000  # the tree's
PREFIX_LENGTH = 10  # the moves that divide the tree; after a change, stored parts no longer fit
MOST_LISTED_ORBITS = 200_000  # past this, a product of islands is counted without being listed

# Annealing.
ANNEALING_STEP = 500_000  # its positions between two looks at the clock
HOT = 1.5  # the temperature at the start of a round, in crosses
COLD = 0.25  # and at its end
FIRST_ROUND_PER_CROSS = 200  # the positions of the first round; each later round is twice as long
PENALTY = 2  # for a cross without its mirrored or turned image
