"""The numbers that were chosen by measurement. None of them changes an answer."""

# Steps, in positions of the scan or in as much effort
FIRST_STEP, LONGEST_STEP = 30_000, 2_000_000
MOST_ANSWERS_PER_STEP = 256
POSITIONS_PER_PART = 200  # at the cut that divides a split run

# The scan merges at a cell while a look-up there saves, on average, this many positions.
LEAST_SAVING = 0.5
ENOUGH_LOOKUPS = 2_000

# The tight walk
FEW_PLACES = 3  # an item with so few is taken at once, and is not worth a narrower frame
ITEMS_PER_EFFORT = 100  # each so many make a position cost one position of the scan more
TASKS_PER_THREAD = 8  # many end early
MOST_TIGHT_CELLS, MOST_TIGHT_PLACES, MOST_PLACE_IMAGES = 1_000, 100_000, 2**22

# The race between the two walks
SCAN_EFFORT = 1  # for each of its positions
TIGHT_HEAD_START = 3_000_000  # the effort before the scan gets a turn
TRAILING_SHARE = {2: 1 / 3, 3: 1 / 24}  # of the leader's effort, by the lattice's dimensions
TELLING_COUNT = 10_000  # fewer layouts may have been met by luck
CLEAR_LEAD = 2  # the scan leads once it counts this many times as fast

# The beam
FIRST_WIDTH = 16
WIDENING, FRUGAL_WIDENING = 1.5, 2  # from pass to pass; more where all passes have one taste
FEW_SHAPE_CELLS = 128  # in all orientations together, times the window's words: dead cells are then counted
WALK_HEAD_START = 200_000  # positions before the beam gets a turn
BEAM_SHARE, BEAM_SHARE_OF_A_RACE = 2, 1 / 8  # positions for each one that a thread of the walk has had
BEAM_MEMORY = 0.4  # its share of the search's memory
