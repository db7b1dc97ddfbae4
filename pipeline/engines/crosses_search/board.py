"""The compiled board: all four directions of a cell are tested at once, in one word.

A cell is an index into a flat array. Its *word* has a byte for each direction, and bits 0 to 6 of that byte
say which of the seven cells on the line hold a cross, the cell itself being bit 3. The cost of a move does
not depend on the size of the grid.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridproof.pipeline.jit.decorators import inline

Cells = NDArray[np.int32]
Numbers = NDArray[np.int64]

REACH = 3  # a row of four links cells that are this far apart
HERE = 0x08080808
THREE_STARTS, FOUR_STARTS = 0x0E0E0E0E, 0x0F0F0F0F  # where a row through bit 3 can begin
QUEUED, EDGE = 1 << 7, 1 << 15  # flags in the spare bits
NEVER = 2**31 - 1

# The slots of `Board.state`.
ADDED, ENTRIES, POSITIONS, RANDOM, HIT_LIMIT, HIT_EDGE = range(6)


class Board(NamedTuple):
    words: Cells
    steps: Numbers  # the distance in the array to the next cell, for each direction
    rank: Cells  # 0 in the seed, NEVER if empty, else 1 + the journal entry that played the cross
    journal: Cells  # each cell played or removed, so that it can be undone
    rank_before: Cells  # for each journal entry
    waiting: Cells  # cells that were playable when last seen
    mates: Cells  # one row for each symmetry that play should keep: where it takes each cell
    state: Numbers
    size_limit: int


@inline
def at(cell: int) -> int:
    """An index that Numba need not test for being negative, which in the inner loops is much of the work."""
    return np.uint32(cell)  # type: ignore[return-value]


@inline
def threes(word: int) -> int:
    word |= HERE
    return word & word >> 1 & word >> 2 & THREE_STARTS


@inline
def fours(word: int) -> int:
    word |= HERE
    return word & word >> 1 & word >> 2 & word >> 3 & FOUR_STARTS


@inline
def is_supported(word: int) -> bool:
    return word & HERE == 0 and threes(word) != 0


@inline
def is_playable(word: int) -> bool:
    return is_supported(word) and fours(word) == 0


@inline
def toggle(board: Board, cell: int, rank: int) -> None:
    """Put a cross on an empty cell, or with rank NEVER lift one."""
    for direction in range(4):
        step = board.steps[direction]
        for offset in range(-REACH, REACH + 1):
            board.words[at(cell - offset * step)] ^= 1 << (8 * direction + REACH + offset)
    board.rank[cell] = rank
    board.state[ADDED] += -1 if rank == NEVER else 1


@inline
def change(board: Board, cell: int) -> None:
    """Toggle a cell and write that in the journal."""
    entry = board.state[ENTRIES]
    board.journal[entry], board.rank_before[entry] = cell, board.rank[cell]
    board.state[ENTRIES] += 1
    toggle(board, cell, entry + 1 if board.rank[cell] == NEVER else NEVER)


@inline
def undo(board: Board, entries: int) -> None:
    """Go back to when the journal had this many entries."""
    for entry in range(board.state[ENTRIES] - 1, entries - 1, -1):
        toggle(board, board.journal[entry], board.rank_before[entry])
    board.state[ENTRIES] = entries


@inline
def play(board: Board, cell: int) -> bool:
    """Play a playable cell. At the size limit or the array's edge, record the refusal instead."""
    if board.state[ADDED] >= board.size_limit:
        board.state[HIT_LIMIT] = 1
        return False
    if board.words[cell] & EDGE:
        board.state[HIT_EDGE] = 1
        return False
    change(board, cell)
    board.state[POSITIONS] += 1
    return True


@inline
def enqueue(board: Board, cell: int, waiting: int) -> int:
    """Append a cell to the `waiting` cells if it is playable and new. Returns their number."""
    word = board.words[at(cell)]
    if is_playable(word) and not word & QUEUED:
        board.words[cell] |= QUEUED
        board.waiting[waiting] = cell
        return waiting + 1
    return waiting


@inline
def enqueue_around(board: Board, cell: int, waiting: int) -> int:
    for direction in range(4):
        step = board.steps[direction]
        for offset in range(-REACH, REACH + 1):
            waiting = enqueue(board, cell + offset * step, waiting)
    return waiting


@inline
def random_below(board: Board, limit: int) -> int:
    """Knuth's 64-bit congruential generator; only its high bits are good."""
    board.state[RANDOM] = board.state[RANDOM] * 6364136223846793005 + 1442695040888963407
    return int((board.state[RANDOM] >> 32 & 0xFFFFFFFF) * limit >> 32)


@inline
def mix(number: int) -> int:
    """The SplitMix64 finaliser, on signed integers."""
    number = (number ^ (number >> 30 & 0x3FFFFFFFF)) * -4658895280553007687
    number = (number ^ (number >> 27 & 0x1FFFFFFFFF)) * -7723592293110705685
    return number ^ (number >> 31 & 0x1FFFFFFFF)
