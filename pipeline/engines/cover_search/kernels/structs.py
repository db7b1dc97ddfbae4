"""The data that the kernels work on.

The board is scanned cell by cell. A *move* is what may be done at the first open cell: place a piece whose
first cell it is, or leave it empty. A *position* is a row of 64-bit words. Its *key* holds all that decides
how it can be completed, so positions with equal keys can be merged. The key has three parts:

    window   for each cell from the first open one on, a bit in each *plane*. Plane 0 says that the cell is
             covered or is a hole. Where contact is limited, a further plane for each set bars it to that set.
    stock    how many copies of each kind of piece have been used, and which sets have begun
    notes    what the clues, the twins and the empty regions need to remember
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Words = NDArray[np.int64]
Records = NDArray[Any]
Row = Any  # a pointer to one row of `Words`

# The columns of a position. After the key comes its value: a count in limbs, or a bound on the score to come.
PARENT = 0  # the row of the position that it came from
MOVE = 1  # the move that led here
OPENED = 2  # how many positions the walk had seen when it opened this one, or one of the two marks below
BLOCKS = 3  # of an open position: how many blocks of its moves are yet to be tried
ROOM = 4  # the open cells that the pieces which must still be placed will leave over
SCORE = 5
HOPE = 6  # no completion adds more to the score
CELL_HOPE = 7  # the prices of the open cells
STOCK_HOPE = 8  # the most that the unused pieces can gain
CELL = 9  # the first open cell
KEY = 10

UNOPENED, NOT_TO_STORE = 0, -1
BLOCK = 64  # moves
LIMB_BITS = 48  # leaves room in a word to multiply a limb by a move's weight
PRICE_BITS = 16  # after the binary point
NO_GOAL, HOPELESS = -(2**60), -(2**61)
NO_TWIN, BOTH_TWINS = 0, -1
NOTE_BITS, NOTES_PER_WORD = 16, 4


def record(words: str) -> np.dtype[Any]:
    return np.dtype([(name, np.int64) for name in words.split()])


FACTS = record(
    "window key "  # their words
    "planes stride end "  # `end` is the cell after the scan
    "longest_shift first_plane "  # in one word of the window
    "can_isolate "  # whether a cell needs an open neighbour to be covered
    "has_notes is_scored "
    "counts_vertices vertex_notes "
    "counts count_notes "
    "optional_cells "  # of all the copies that need not be placed
    "joins_empty measures_region region_notes "
    "names twin_words same_orientation edge_gain limits_r r_least r_most "
    "cut part parts"  # a position that passes the cell `cut` belongs to one of the parts
)
CELL_FACTS = record(
    "x y points price vertices_ahead "
    "first_count end_count "  # its counts in `counts_at`
    "first_block blocks "  # its moves, in blocks of 64
    "due "  # the stock's first word, for the pieces that have no place from here on
    "merges"  # whether it pays to look up its positions in the table
)
MOVE_FACTS = record(
    "weight gain best_gain "  # a count passes through it `weight` times
    "size "  # the cells that it decides, for each of its `uses`
    "stock_word stock_shift stock_mask uses least most ceiling "  # its counter stops at `ceiling`
    "set_index vertices "
    "first_offset end_offset first_piece end_piece"
)
PIECE_FACTS = record("first_offset end_offset name orientation")
TWIN_FACTS = record("nearest farthest")
# For each value of one byte of the key, the moves of a block that it does not rule out.
SIEVE = np.dtype([("word", np.int64), ("shift", np.int64), ("passes", np.int64, 256)])
LANE = record("top positions found stored goal raises_goal")
SAMPLE = record("lookups saved")


class Rules(NamedTuple):
    facts: Records
    cells: Records
    moves: Records
    allowed: Words  # by cell and block: the moves that fit the empty board
    holes: Words  # by cell: the window of the empty board
    must_cover: Words  # by cell: the same for the cells that may not stay empty
    masks: Words  # by move: what it adds to the key
    sieves: Records
    first_sieve: Words  # by block


class NoteRules(NamedTuple):
    offsets: Words  # of the cells of moves and pieces, from the first open cell
    pieces: Records
    counts_at: Words  # the counts that each cell is in
    count_room: NDArray[np.int16]  # by cell and count: how many of its cells the scan has yet to decide
    count_slack: Words  # by count: how far its least is below its most
    piece_kinds: Words  # by piece, if there are counts
    is_counted: Words  # by kind and count
    vertices: Words  # by cell: the window of the board's vertices
    planes: Words  # by set: its bits of the window
    twins: Records
    twin_gain: Words  # by distance
    twin_hope: Words  # by name and distance: the most that the pair gains if it is at least so far apart


class Sizes(NamedTuple):
    """The same as in the facts. A kernel that passes constants here is compiled without their loops."""

    window: int
    key: int
    has_notes: bool
