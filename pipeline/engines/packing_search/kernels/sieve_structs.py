"""The memory of the sieve, which has one size of bitboard: 16×16.

A *spot* is a cell or a vertex, numbered `y << 4 | x`, and a *place* is a shape with the spot of its anchor.
A *move* says that a set of one parent in the batch plays a shape, with its nth cell on the parent's next
spot. The moves of a *group* differ only in the shape. A *burden* holds those of the four quadrants in one
number, 16 bits each.
"""

from typing import Any

import numpy as np

from gridproof.pipeline.engines.packing_search.kernels.structs import integers, struct

Node = Any
Tables = Any
Work = Any

SIDE, SPOTS, BYTES = 16, 256, 32
FEWEST_CELLS, MOST_CELLS = 3, 5  # of a piece
REACH = MOST_CELLS - 1  # from one cell of a piece to another
WINDOW = 2 * REACH + 1
PATCH_X, PATCH_Y = 3, 2  # where a spot lies in its patch
SHAPES, LETTERS = 64, 16
GAP, GAP_LETTER = SHAPES - 1, LETTERS - 1  # leaving a cell empty is a move like any other
NO_SPOT = SPOTS - 1
# The bit fields, lowest first. A place has shape, x and y; a move has shape, n, set and parent.
SHAPE_BITS, NTH_BITS, SIDE_BITS = 6, 3, 4
SHAPE_MASK, NTH_MASK, SIDE_MASK = SHAPES - 1, (1 << NTH_BITS) - 1, SIDE - 1
PLACE_Y_SHIFT = SHAPE_BITS + SIDE_BITS
MOVE_SET_SHIFT = SHAPE_BITS + NTH_BITS
MOVE_PARENT_SHIFT = MOVE_SET_SHIFT + 1
UNBEARABLE = -1  # all four burdens at their largest

# A node's boards. First come the cells that each set has or may yet get.
UNDECIDED = 2  # the cells that a set may yet get
ONE_SET, BOTH_SETS = 3, 4  # the vertices that can still be used by at least one set, and by both
MIDDLES = 5  # the cells with two or more neighbours in a set. Any other undecided cell is a *tip*.
BOARDS = 6

BATCH = 64  # parents at a time
PARENT_MASK = BATCH - 1
MOVES_ON_A_CELL = 2 * GAP * MOST_CELLS + 1
USUAL_GROUP = 4  # few groups of moves are larger
SHARE_BITS = 4  # the shares of two twins in the quadrants add up to 16 at most

NODE = np.dtype(
    [
        ("boards", np.uint16, (BOARDS, SIDE)),
        ("placed", np.int16, (2, LETTERS)),
        ("shapes_left", np.int64, (2,)),  # a bit for each shape that the set may still play
        ("burden", np.int64),
        ("weight", np.float32),
        ("depth", np.int32),
    ],
    align=True,
)

TABLES = struct(
    # For each row of the window round a cell and each pattern in it: by n, a bit for each shape that
    # agrees with the pattern when its nth cell is in the middle.
    ("fits", np.int64, (WINDOW, 1 << WINDOW, 8)),
    ("pictures", np.uint16, (SHAPES, 2 * SIDE)),  # as in the rules
    ("surrounds", np.uint16, (SHAPES, 2 * SIDE)),  # the cells that touch a shape, one column to the right
    ("ranks", np.uint8, (8, BYTES)),  # each cell's turn in the scan, by its bit and byte in a board
    ("empty_board", np.uint16, (BOARDS, SIDE)),
    ("soon_after", np.uint16, (SPOTS, SIDE)),  # by rank, the next few cells of the scan
    ("spot_at", np.uint8, (SPOTS,)),  # by rank
    ("offsets", np.uint8, (8, SHAPES)),  # the spot of each shape's nth cell
    ("letter_of", np.uint8, (SHAPES,)),
    ("variant_of", np.uint8, (SHAPES,)),
    ("leaves", np.int64, (SHAPES, 2)),  # the shapes that a move leaves to its own set, and to the other
    # For the screen. A spot's zone is 0 for the first half, or else its quadrant.
    ("zones", np.uint8, (SPOTS,)),
    # The vertices of a spot's patch that lie at least half in its zone, and those that lie wholly in it.
    ("zone_vertices", np.int64, (SPOTS, 2)),
    # By n and shape, what a move leaves of its own set's patch and of the other's.
    ("spared", np.int64, (8 * SHAPES, 2)),
    # The burden of the spots in one byte of a board, by the byte's value and number. The last column is zero.
    ("vertex_burdens", np.int64, (256, BYTES + 1)),
    ("cell_burdens", np.int64, (256, BYTES + 1)),
    ("place_burdens", np.int64, (SHAPES * SPOTS,)),
    # For the prices of r. Two twins lose their promises less what they gain, in proportion to their shares.
    ("promises", np.int32, (SHAPES * SPOTS,)),
    ("shares", np.int64, (SHAPES * SPOTS,)),
    ("gains", np.int16, (SHAPES, 8, 2 * SIDE, 2 * SIDE)),  # by the twin's variant and offset, plus `SIDE`
    *integers("has_prices heaviest_pair burden_order total_burden vertex_burden"),
)

WORK = struct(
    ("shapes", np.int64, (2 * BATCH, 8)),  # a bit for each move of each group
    ("screens", np.int64, (BATCH, 8)),
    ("lost", np.uint8, (1, 2 * BYTES)),  # a board, and zeros after it
    ("window", np.uint16, (1, 2 * SIDE)),  # a board, with empty rows above and below
    ("spots", np.uint8, (BATCH,)),
    ("groups", np.int64, (2 * BATCH // 8,)),  # a bit for each group that has a move
    ("moves", np.uint16, (BATCH * MOVES_ON_A_CELL + USUAL_GROUP,)),
    *integers("top next_unit rated"),
    ("weighted_positions", np.float64),
)
