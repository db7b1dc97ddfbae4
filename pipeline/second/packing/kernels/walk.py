"""A depth-first search that covers each item exactly once, within budgets. It knows nothing of boards.

An *option* covers some items and has a cost in each budget. The first options are the *moves*, which place
pieces. After them comes one *gap* for each item, which covers that item alone and places nothing.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from gridproof.pipeline.jit.decorators import inline, kernel
from gridproof.pipeline.second.packing.kernels.state import (
    BUDGETS,
    ONE,
    R_EXCESS,
    R_SHORTFALL,
    Array,
    Path,
    Tables,
    next_member,
    ones,
)

FINISHED, FOUND, PAUSED = 0, 1, 2
ITEMS_COMPARED = 32


@kernel
def walk(tables: Tables, path: Path, height: int, most_positions: int) -> tuple[int, int, int, int]:
    """Works off `height` pending options. Gives why it stopped, then the height, depth and positions met."""
    positions = 0
    while height > 0:
        if positions == most_positions:
            return PAUSED, height, 0, positions
        positions += 1
        height -= 1
        depth, option = max(1, path.pending[height, 0]), max(0, path.pending[height, 1])  # spares sign checks
        if not _pay_for_option(tables, path, depth, option):
            continue
        _choose(tables, path, depth, option)
        # Most options fail by the items near them, so those go first.
        if not _pay_for_gaps(tables, path, depth, tables.threatens[option]):
            continue
        if not _pay_for_gaps(tables, path, depth, path.open[depth]) or _was_seen(tables, path, depth):
            continue
        if next_member(path.open[depth], tables.first_piece) < 0:
            return FOUND, height, depth, positions
        _note_place(tables, path, depth, option)
        height = _branch(tables, path, depth, _tightest_item(tables, path, depth), height)
    return FINISHED, 0, 0, positions


@inline
def _pay_for_option(tables: Tables, path: Path, depth: int, option: int) -> bool:
    """The second of two twins also pays for their distance."""
    left, above, cost = path.left[depth], path.left[depth - 1], tables.cost[option]
    for budget in range(BUDGETS):
        left[budget] = above[budget] - cost[budget]
    twin = path.place_of[depth - 1, tables.twin[option]]
    if twin >= 0:
        distance = tables.distance[twin, tables.rank[option]]
        left[R_EXCESS] -= distance**2
        left[R_SHORTFALL] -= tables.farthest**2 - distance**2
    return _is_solvent(left)


@inline
def _choose(tables: Tables, path: Path, depth: int, option: int) -> None:
    path.chosen[depth] = option
    live, above, agrees = path.live[depth], path.live[depth - 1], tables.agrees[option]
    for word in range(len(live)):
        live[word] = above[word] & agrees[word]
    for word in range(path.open.shape[1]):
        path.open[depth, word] = path.open[depth - 1, word] & ~tables.covers[option, word]


@inline
def _pay_for_gaps(tables: Tables, path: Path, depth: int, suspects: Array) -> bool:
    """An open item that no live move covers must be a gap, so it is closed and paid for at once."""
    live, left = path.live[depth], path.left[depth]
    for word in range(len(suspects)):
        unread, doubtful = path.open[depth, word] & suspects[word], np.uint64(0)
        while unread:
            bit = trailing_zeros(unread)
            unread &= unread - ONE
            doubtful |= (
                np.uint64(not _live_moves(tables, live, path.witness[np.uint64(64 * word) + bit])) << bit
            )
        while doubtful:
            bit = trailing_zeros(doubtful)
            doubtful &= doubtful - ONE
            item = np.uint64(64 * word) + bit
            entry, end = tables.start[item], tables.start[item + ONE]
            while entry < end and not _live_moves(tables, live, entry):
                entry += ONE
            if entry < end:
                path.witness[item] = entry
                continue
            path.open[depth, word] ^= ONE << bit
            for budget in range(BUDGETS):
                left[budget] -= tables.cost[np.uint64(tables.moves) + item, budget]
            if not _is_solvent(left):
                return False
    return True


@inline
def _note_place(tables: Tables, path: Path, depth: int, option: int) -> None:
    for piece in range(path.place_of.shape[1]):
        path.place_of[depth, piece] = path.place_of[depth - 1, piece]
    if option < tables.moves:
        path.place_of[depth, tables.piece[option]] = option


@inline
def _tightest_item(tables: Tables, path: Path, depth: int) -> int:
    """Of the first open items and the open pieces, one with few live moves. Any open item would be right."""
    first = next_member(path.open[depth], 0)
    item, compared, best, best_score = first, 0, first, 1e12
    while item >= 0:
        weight = tables.weight[item] + max(0.0, tables.lateness[item] - tables.lateness[first])
        count, too_many = tables.handicap[item], int(best_score / weight)
        entry, end = tables.start[item], tables.start[item + 1]
        while entry < end and count < too_many:
            count += np.int64(ones(_live_moves(tables, path.live[depth], entry)))
            entry += ONE
        if count < too_many:
            best, best_score = item, count * weight
        compared += 1
        skipped_to = tables.first_piece if compared == ITEMS_COMPARED else 0
        item = next_member(path.open[depth], max(item + 1, skipped_to))
    return best


@inline
def _branch(tables: Tables, path: Path, depth: int, item: int, height: int) -> int:
    """Pushes every way to cover the item: its gap, and each live move."""
    path.pending[height, 0], path.pending[height, 1] = depth + 1, tables.moves + item
    height += 1
    for entry in range(tables.start[item], tables.start[item + 1]):
        moves = _live_moves(tables, path.live[depth], entry)
        while moves:
            move = 64 * np.int64(tables.word[entry]) + np.int64(trailing_zeros(moves))
            moves &= moves - ONE
            path.pending[height, 0], path.pending[height, 1] = depth + 1, move
            height += 1
    return height


@inline
def _was_seen(tables: Tables, path: Path, depth: int) -> bool:
    """Was a position met with the same open items and as much of every budget? If not, notes this one."""
    if len(path.seen_open) == 0:
        return False
    open_items, left, mixed = path.open[depth], path.left[depth], np.uint64(0)
    for word in range(len(open_items)):
        mixed = (mixed ^ open_items[word]) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(29)
    slot = mixed % np.uint64(len(path.seen_open))
    was_seen, first = True, next_member(open_items, 0)
    for word in range(len(open_items)):
        was_seen &= path.seen_open[slot, word] == open_items[word]
    for budget in range(BUDGETS):
        was_seen &= path.seen_left[slot, budget] > left[budget] or first > tables.last_charged[budget]
    if not was_seen:
        for word in range(len(open_items)):
            path.seen_open[slot, word] = open_items[word]
        for budget in range(BUDGETS):
            path.seen_left[slot, budget] = (
                left[budget] + 1
            )  # so that an unused slot, all zeros, matches nothing
    return was_seen


@inline
def _live_moves(tables: Tables, live: Array, entry: int | np.uint64) -> np.uint64:
    return np.uint64(tables.bits[entry] & live[tables.word[entry]])


@inline
def _is_solvent(left: Array) -> bool:
    signs = 0
    for budget in range(BUDGETS):
        signs |= left[budget]
    return signs >= 0
