"""The memory that the kernels work in.

Each is a NumPy record, so a kernel takes it as one pointer and knows every table's shape when it is compiled.

A *shape* is one orientation of a piece. A *placement* is a shape with its *anchor*, the top left corner of
its bounding box. A *move* is a set and a placement. Each is one number, with a byte for each field.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

# One record each. NumPy has no static type for named fields.
Rules = Any
Frame = Any
Scratch = Any
Position = Any
Rating = Any
Walk = Any
Structs = np.ndarray[Any, Any]

MAX_LETTERS = 26
MAX_SHAPES = 8 * MAX_LETTERS
MAX_CELLS = 64  # of one piece
MAX_OFFSETS = 1024
MAX_OPENING = 8
MAX_DEPTH = 2 * MAX_LETTERS + 2
Y_SHIFT, SHAPE_SHIFT, SET_SHIFT = 8, 16, 24
BYTE, PLACEMENT_MASK = 255, (1 << SET_SHIFT) - 1
UNPLACED = -1
NO_LIMIT = 1 << 30
NO_CHILDREN = -1e30  # stands for the logarithm of zero
FIRST_SET_INDEX: Any = np.int64(0)  # a plain 0 would have Numba compile its callee again for that literal

OPEN = 2  # beside each set's usable cells, a position has a board of the cells that no piece covers
CONTACT_NONE, CONTACT_CORNERS, CONTACT_ANY = range(3)
FLIP_X, FLIP_Y, TRANSPOSE = 1, 2, 4
HALF_TURN = FLIP_X | FLIP_Y

SLIM = 2  # beside each set's covered cells, a frame holds a board of the cells of slim pieces
VERTICES, CELLS = range(2)
UNORDERED, BY_HALF, BY_QUADRANT = range(3)

RINGS_PER_LETTER = 256
# The first rings allow every anchor: of all a piece's shapes, then of only its first, its second, and so on.
RING_EVERYWHERE, RING_OF_ONE_SHAPE, FIRST_RING = 0, 1, 9
COVER_LEVELS = 3

GENERAL_FEATURES = 64
LETTER_FEATURES = 4
MAX_FEATURES = GENERAL_FEATURES + LETTER_FEATURES * MAX_LETTERS
HIDDEN = 64
TABLE_SIZE = 2048


class BoardSize(NamedTuple):
    """Each size is compiled when it is first needed. LLVM needs both to be powers of two."""

    columns: int
    rows: int


BOARD_SIZES = (BoardSize(16, 16), BoardSize(32, 64), BoardSize(64, 128), BoardSize(32, 256))
# For long boards, which these hold with a row and a column to spare.
NARROW_SIZES = (BoardSize(8, 32), BoardSize(16, 32), BoardSize(8, 64))


class Layouts(NamedTuple):
    rules: np.dtype[Any]
    position: np.dtype[Any]
    frame: np.dtype[Any]
    scratch: np.dtype[Any]
    walk: np.dtype[Any]


def integers(names: str) -> list[tuple[Any, ...]]:
    return [(name, np.int64) for name in names.split()]


def struct(*fields: tuple[Any, ...]) -> np.dtype[Any]:
    """Padded to whole cache lines, so that boards, which come first, never straddle two."""
    size = np.dtype(list(fields), align=True).itemsize
    return np.dtype([*fields, ("padding", np.uint64, (8 - (size + 7) // 8 % 8,))], align=True)


def allocate(layout: np.dtype[Any], count: int = 1) -> Structs:
    """Zeroed records that start on a cache line."""
    memory = np.zeros(count * layout.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + count * layout.itemsize].view(layout)


RATING = struct(
    ("network", np.float32, (MAX_FEATURES, HIDDEN)),
    ("bias", np.float32, (1, HIDDEN)),
    ("hidden_weights", np.float32, (MAX_DEPTH, HIDDEN)),  # by the number of pieces placed
    ("feature_weights", np.float32, (MAX_DEPTH, MAX_FEATURES)),
    ("log_of", np.float32, (TABLE_SIZE,)),  # log(1 + n)
    ("inverse_of", np.float32, (TABLE_SIZE,)),
    ("feature_slot", np.int64, (MAX_LETTERS,)),
    *integers("features uses_network rates_promise rates_region"),
)

PASS = struct(
    ("salt", np.uint64),
    ("noise", np.float64),
    ("sharpness", np.float64),
    ("skip_floor", np.float64),  # stop leaving cells empty when that takes the rating below this,
    ("skip_loss", np.float64),  # or this far below the parent's
    *integers("skips samples_fairly by_piece fixes_first_set"),
)


@cache
def layouts(size: BoardSize) -> Layouts:
    lane, rows = np.dtype(f"u{size.columns // 8}"), size.rows
    state = [
        ("boards", lane, (3, rows)),
        ("placed", np.int32, (2, MAX_LETTERS)),
        ("r", np.int32),
        ("depth", np.int32),
    ]
    rules = struct(
        ("border", lane, (1, rows)),
        ("inner_vertices", lane, (1, rows)),  # all but those on the two long sides
        ("lead_anchors", lane, (8, rows)),  # where symmetry breaking lets the lead piece stand
        ("side_columns", lane, (8, rows)),  # vertices, cells; left, right; without the middle line, with it
        ("level_charges", np.uint16, (4, rows)),  # vertices, cells; top, bottom
        ("pictures", lane, (MAX_SHAPES, 2 * rows)),  # each shape, from the middle row down
        ("reflections", lane, (MAX_SHAPES, 2 * rows)),  # its half turn, from the middle row up
        ("offsets", np.uint16, (MAX_SHAPES, MAX_CELLS)),  # a shape's cells, as indices of the next two
        ("offset_x", np.uint8, (MAX_OFFSETS,)),
        ("offset_y", np.uint8, (MAX_OFFSETS,)),
        ("scan_x", np.uint8, (size.columns * rows,)),
        ("scan_y", np.uint8, (size.columns * rows,)),
        ("letter_of", np.uint8, (MAX_SHAPES,)),
        ("variant_of", np.uint8, (MAX_SHAPES,)),  # which of its letter's shapes it is
        ("shape_width", np.uint8, (MAX_SHAPES,)),
        ("shape_height", np.uint8, (MAX_SHAPES,)),
        ("shape_image", np.uint8, (8, MAX_SHAPES)),
        ("first_shape", np.int64, (MAX_LETTERS + 1,)),
        *((name, np.int64, (MAX_LETTERS,)) for name in ("cells", "corners", "nearest", "farthest")),
        ("unrolled", np.int64, (MAX_LETTERS,)),
        ("inner_corners", np.int64, (MAX_LETTERS,)),  # the fewest inner vertices that a piece can take
        ("is_slim", np.int64, (MAX_LETTERS,)),
        ("offsets_in_row", np.int64, (MAX_CELLS,)),
        ("opening_sources", np.uint8, (16, MAX_OPENING, 2)),  # the cell that each symmetry takes to each
        ("group_turn", np.int64, (16,)),
        ("group_swap", np.int64, (16,)),
        *integers("columns rows width height letters sets pieces contact central same_orientation"),
        *integers("offset_count scan_length offset_rows has_margin most_cells most_corners empty_cells"),
        *integers("tracks_r has_twin_rules group_size lead_letter fixes_first_set breaks_symmetry"),
        *integers("r_low r_high spare region_goal opening_cells burden_order total_burden"),
        *integers("counts_inner_vertices limits_distance"),
    )
    scores = [(name, np.float64) for name in ("score", "plain_score", "weight")]  # all are logarithms
    position = np.dtype([*state, ("key", np.uint64), *scores], align=True)
    frame = struct(
        ("anchors", lane, (2, MAX_SHAPES, rows)),  # where each shape still fits
        ("well_covered", lane, (2, COVER_LEVELS, rows)),
        ("held", lane, (3, rows)),
        *state,
        ("burdens", np.int64, (4,)),
        ("places", np.int32, (2, MAX_LETTERS)),
        ("touching", np.int32, (MAX_LETTERS,)),  # a waiting twin's places at the least distance
        ("cells_needed", np.int64, (2,)),
        ("vertex_slack", np.int64, (2,)),
        *integers("cell_slack homeless lost owed scanned branch_cell"),
    )
    most_moves = max(2 * MAX_SHAPES * MAX_CELLS, 8 * size.columns * rows)
    ring_count = FIRST_RING + MAX_LETTERS * RINGS_PER_LETTER
    scratch = struct(
        ("shifted", lane, (MAX_OFFSETS, rows)),
        ("covering", lane, (MAX_OFFSETS, rows)),
        ("rings", lane, (ring_count, 8, rows)),
        ("hidden", np.float32, (1, HIDDEN)),
        ("features", np.float32, (MAX_FEATURES,)),
        ("ring_key", np.int64, (ring_count,)),
        ("moves", np.int32, (most_moves,)),
        *integers("rated dead"),
    )
    walk = struct(
        ("moves", np.int32, (MAX_DEPTH, most_moves + 1)),
        ("moves_left", np.int64, (MAX_DEPTH,)),
        *integers("level next_unit units_done count distinct"),
        ("weighted_positions", np.float64),  # each counts with its unit's weight
    )
    return Layouts(rules, position, frame, scratch, walk)
