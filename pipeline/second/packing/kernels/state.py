"""What the walk reads and writes. A set of moves or of items is a row of 64-bit words."""

from typing import Any, NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

from gridproof.pipeline.jit.decorators import inline

Array = np.ndarray[Any, Any]
ONE = np.uint64(1)
BUDGETS = 10
R_EXCESS, R_SHORTFALL = 0, 1  # the two budgets that pairs of twins draw on


class Tables(NamedTuple):
    moves: int
    first_piece: int  # the items from here on are the pieces

    # By option.
    agrees: Array  # the moves that can stand beside it
    covers: Array  # its items
    threatens: Array  # the items that lose many of their moves to it
    cost: Array  # in each budget
    piece: Array  # the number of the piece that it places
    twin: Array  # the number of that piece's twin, or of no piece if their distance does not matter
    rank: Array  # its number among the moves of its piece
    distance: Array  # to each move of its twin, by rank
    farthest: int
    last_charged: Array  # by budget: options that begin after this item cost it nothing

    # By item. Entries start[item] to start[item + 1] list its moves, as `bits` of one `word` each.
    start: Array
    word: Array
    bits: Array
    lateness: Array  # these three only steer the choice of an item to branch on
    weight: Array
    handicap: Array


class Path(NamedTuple):
    # By depth. Row 0 is the empty board.
    chosen: Array
    live: Array  # the moves that agree with all that is chosen
    open: Array  # the items not yet covered
    left: Array  # what remains of each budget
    place_of: Array  # each piece's move, or -1

    witness: Array  # by item: the entry in which a live move was last found
    pending: Array  # a stack of (depth, option)
    seen_open: Array  # with `seen_left`, a hash table of positions; empty if they must not be merged
    seen_left: Array


@intrinsic  # type: ignore[untyped-decorator]
def ones(_context: Any, word: Any) -> Any:
    """How many bits are set."""
    return word(word), lambda _context, builder, _signature, arguments: builder.ctpop(arguments[0])


@inline
def next_member(members: Array, least: int) -> int:
    """The smallest member that is at least `least`, or -1."""
    for word in range(least >> 6, len(members)):
        skipped = np.uint64(max(0, least - 64 * word))
        bits = members[word] >> skipped << skipped
        if bits:
            return 64 * word + int(np.int64(trailing_zeros(bits)))
    return -1
