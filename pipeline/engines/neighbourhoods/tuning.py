"""The numbers that steer the neighbourhoods. None of them bears on what is correct."""

FIRST_CELLS = 12  # the size of a method's first zone
GROWTH, SHRINKAGE = 1.1, 0.8  # of a zone, after a try that was settled in time and after one that was not
MARGIN = 2  # freed pieces may move at most this many steps out of the zone
CELLS_A_STEP = 5  # and one step for every so many cells in it
FARTHEST_SHIFT = 2  # a held group moves at most this far along each axis
MOST_GROUPS = 4  # only the largest groups may shift
FIRST_SECONDS = 0.3  # the processor time that a solver gets for one try
PATIENCE = 60  # each time that this many tries bring no record, a try gets `FIRST_SECONDS` more
FIRST_HOPE = 2.0  # a method starts as if it had gained this often in one second
MEMORY = 0.95  # the part of a method's past gains and seconds that still counts after each of its tries
MERIT_OF_A_MOVE = 0.15  # what a try is worth that finds another layout and no better one; a gain is worth 1
LEAST_MERIT = 0.02  # what any other try is worth, so that no method dies out
TRIES_BEFORE_DETOUR = 10  # after this many without a gain, one try may end in a worse layout
DETOUR = 0.03  # how much worse than the record that may be, as a part of it
GROWING_ALONE = 4.0  # processor seconds for growing a first answer, before Kissat tries the whole puzzle
FIRST_CONFLICTS = 20_000  # for Kissat's first try; each next one gets twice as many
