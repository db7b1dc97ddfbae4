"""The exchange: from one complete position to another, by forcing a blocked cell in.

Take back crosses until the cell is in no row of four, play it, and play on until the position is complete.
"""

from gridproof.pipeline.engines.crosses_search.board import (
    ENTRIES,
    NEVER,
    POSITIONS,
    QUEUED,
    REACH,
    Board,
    Cells,
    at,
    change,
    enqueue,
    enqueue_around,
    fours,
    is_playable,
    is_supported,
    play,
    random_below,
)
from gridproof.pipeline.jit.decorators import inline, kernel

BLOCKERS = 3  # the other crosses in a row of four


@inline
def is_added(board: Board, cell: int) -> bool:
    return bool(0 < board.rank[cell] < NEVER)


@inline
def blocker(board: Board, cell: int, number: int) -> int:
    """Cross 0, 1 or 2 of the first row of four that a cross on `cell` would be in."""
    starts, bit = fours(board.words[cell]), 0
    while not starts >> bit & 1:
        bit += 1
    offset = bit % 8 - REACH + number
    return int(cell + (offset + 1 if offset >= 0 else offset) * board.steps[bit // 8])


@inline
def may_make_way(board: Board, cell: int, cross: int) -> bool:
    """A quick test before `take_back`: the cross is not in the seed, and `cell` has partners without it."""
    word = board.words[cell]
    for direction in range(4):
        for offset in range(-2, 3):
            if cross == cell + offset * board.steps[direction]:
                word ^= 1 << (8 * direction + REACH + offset)
    return is_added(board, cross) and is_supported(word)


@inline
def take_back(board: Board, cell: int) -> None:
    """Lift an added cross, and with it exactly those that cannot be played without it."""
    first = entry = board.state[ENTRIES]
    change(board, cell)
    board.state[POSITIONS] += 1
    while entry < board.state[ENTRIES]:
        _lift_dependants(board, board.journal[entry], board.rank_before[entry])
        entry += 1
    _put_back(board, board.journal[first + 1 : entry])


@inline
def _lift_dependants(board: Board, lifted: int, rank: int) -> None:
    for direction in range(4):
        for offset in range(-2, 3):
            cell = lifted + offset * board.steps[direction]
            if rank < board.rank[at(cell)] < NEVER and not _has_earlier_partners(board, cell):
                change(board, cell)


@inline
def _has_earlier_partners(board: Board, cell: int) -> bool:
    rank, own = board.rank, board.rank[cell]
    for direction in range(4):
        step = board.steps[direction]
        before, after = rank[at(cell - step)] < own, rank[at(cell + step)] < own
        if (before and (after or rank[at(cell - 2 * step)] < own)) or (
            after and rank[at(cell + 2 * step)] < own
        ):
            return True
    return False


@inline
def _put_back(board: Board, lifted: Cells) -> None:
    """A cross that lost its earlier partners may still have later ones."""
    entries = -1
    while entries != board.state[ENTRIES]:
        entries = board.state[ENTRIES]
        for cell in lifted:
            if is_playable(board.words[cell]):
                play(board, cell)


@inline
def play_with_mates(board: Board, cell: int) -> bool:
    is_played = play(board, cell)
    for mate in range(len(board.mates)):
        if is_playable(board.words[board.mates[mate, cell]]):
            is_played &= play(board, board.mates[mate, cell])
    return is_played


@inline
def play_out(board: Board, entry: int, waiting: int) -> bool:
    """Play at random until no move is left; False if the play was cut off.

    Every legal move must be among the `waiting` cells, or near a change from journal entry `entry` on.
    """
    is_whole = True
    while True:
        for cell in board.journal[entry : board.state[ENTRIES]]:
            waiting = enqueue_around(board, cell, waiting)
        entry = board.state[ENTRIES]
        if waiting == 0:
            return is_whole
        pick = random_below(board, waiting)
        waiting -= 1
        cell, board.waiting[pick] = board.waiting[pick], board.waiting[waiting]
        board.words[cell] ^= QUEUED
        if is_whole and is_playable(board.words[cell]):
            is_whole = play_with_mates(board, cell)


@kernel
def first_play(board: Board, openings: Cells) -> bool:
    """Play out from the seed."""
    waiting = 0
    for cell in openings:
        waiting = enqueue(board, cell, waiting)
    board.state[POSITIONS] += 1
    return play_out(board, 0, waiting)
