"""The largest input that gridproof takes. The manual lists the same figures."""

from gridproof.pipeline.errors import InputError

MEGABYTE = 1 << 20
INPUT_BYTES = MEGABYTE
CONFIG_BYTES = 32 * MEGABYTE  # a program may write 100,000 conditions
ANSWER_BYTES = 64 * MEGABYTE  # a solver's model names every variable
ANSWER_LINES = 500_000
WORKBOOK_SHEETS = 20
WORKBOOK_TAGS = 400_000
XMPUZZLE_BYTES = 64 * MEGABYTE  # unpacked, with its saved solutions
XMPUZZLE_TAGS = 200_000
VOXEL_MARKS = 1_000_000  # in all the shapes of a file, empty cells included
COLOURED_CELLS = 1_000_000

YAML_DEPTH = 80  # a condition takes two levels for each one of its own
YAML_VALUES = 5_000_000
YAML_ALIASED_VALUES = 1_000_000  # an alias counts for all that it stands for

PICTURE_SIDE = 256
PLAY_SIDE = 1_000  # a play spreads beyond its seed
PICTURE_CHARACTERS = 4 * MEGABYTE
BOARD_CELLS = 4_096
PIECE_CELLS = 64
POLYCUBE_CELLS = 1_024  # a cage or a box may be one piece
PIECE_NAME_LENGTH = 8
SHAPES = 500  # in one set
SETS = 8
WEIGHT = 10_000  # of a term of the score, and the points of a cell
CROSSES = 10_000
PLAY_CROSSES = 100_000
SHIFT = 32

SWEEP_SEED_CELLS = 8
SWEEP_MEMBERS = 600
SWEEP_SEEDS = 2_000
INSTANCES = 5_000
NAME_LENGTH = 80
TEXT_LENGTH = 1_000


def require_at_most(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise InputError(f"too many {what}: the limit is {limit:,}")
