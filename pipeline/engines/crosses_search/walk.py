"""Visits every complete position by exchanges, and almost none of the far more numerous incomplete ones.

Why none is missed: take any complete position P with a play of it, and the visited position Q that holds the
longest beginning of that play. The next move is blocked in Q. Each row of four that blocks it has a cross
that is not in that beginning, and taking such a cross back leaves the beginning in place. So one of the
exchanges for that move leads to a position that holds a longer beginning. Hence Q is P.

Only one position of each orbit under the seed's symmetries is stored and expanded.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridproof.encodings.grid import IDENTITY
from gridproof.pipeline.engines.contract import SavedSearch
from gridproof.pipeline.engines.crosses_search import tuning
from gridproof.pipeline.engines.crosses_search.board import (
    ADDED,
    ENTRIES,
    NEVER,
    RANDOM,
    Board,
    Cells,
    Numbers,
    fours,
    is_supported,
    play,
    undo,
)
from gridproof.pipeline.engines.crosses_search.context import Context
from gridproof.pipeline.engines.crosses_search.exchange import (
    BLOCKERS,
    blocker,
    may_make_way,
    play_out,
    take_back,
)
from gridproof.pipeline.engines.crosses_search.frame import Frame, symmetries_of
from gridproof.pipeline.engines.crosses_search.orbits import Orbits, Table, is_known
from gridproof.pipeline.engines.crosses_search.plays import Plays, append_board, has_room, moves_of
from gridproof.pipeline.jit.decorators import inline, kernel

ROOM_FOR_PLAYS, ROOM_FOR_CELLS = 2**14, 2**19
ROWS_OF_FOUR = 16  # through one cell
SEEN = 1 << 23  # a spare bit of a cell's word

# A trail has a line for each row of four being cleared: its three crosses, then these two columns.
TRIED, JOURNAL_LENGTH = BLOCKERS, BLOCKERS + 1


class TableFull(Exception):
    """The positions no longer fit in the memory limit."""


class Walker(NamedTuple):
    board: Board
    blocked: Cells
    trail: Numbers

    @staticmethod
    def on(frame: Frame) -> "Walker":
        trail = np.zeros((ROWS_OF_FOUR, JOURNAL_LENGTH + 1), np.int64)
        return Walker(frame.new_board(), np.empty(frame.area, np.int32), trail)

    def neighbours(self, frame: Frame, table: Table, numbers: Numbers) -> Plays:
        """The positions one exchange away from these that the table lacks, some of them repeated."""
        found, done = Plays.empty(0, 0), 0
        while done < len(numbers):
            found = found.with_room(ROOM_FOR_PLAYS, ROOM_FOR_CELLS + frame.size_limit)
            done += _expand_all(self, table, frame.seed_cells, numbers[done:], found)
        return found


class ExchangeWalk:
    """Every complete position once, given any one."""

    def __init__(self, frame: Frame, context: Context, first: Plays, saved: SavedSearch) -> None:
        self.frame, self.context, self.first = frame, context, first
        group = symmetries_of(frame.seed) if context.run.settings.symmetry_breaking else [IDENTITY]
        self.orbits, self.expanded = Orbits(frame.images(group)), saved.get("expanded", 0)
        if saved:
            self.orbits.restore(Plays(saved["cells"], saved["starts"], np.array([len(saved["starts"]) - 1])))

    def save(self) -> SavedSearch:
        stored = self.orbits.table.plays  # it is only ever appended to
        return {
            "cells": stored.used_cells,
            "starts": stored.starts[: stored.total + 1],
            "expanded": self.expanded,
        }

    def batches(self) -> Iterator[Plays]:
        frame, context, orbits = self.frame, self.context, self.orbits
        walkers = [Walker.on(frame) for _ in range(context.lanes)]
        yield orbits.add(self.first)
        cost = tuning.WALK_STEP
        while self.expanded < orbits.total:
            if orbits.peak_bytes > context.memory:
                raise TableFull
            share = max(1, context.allowance(tuning.WALK_STEP) // cost)
            numbers = np.arange(self.expanded, min(orbits.total, self.expanded + share * context.lanes))
            jobs = list(zip(walkers, np.array_split(numbers, min(context.lanes, len(numbers))), strict=False))
            positions_before = context.positions
            finds = context.pool.map(lambda job: job[0].neighbours(frame, orbits.table, job[1]), jobs)
            context.account(frame, [walker.board for walker in walkers])
            self.expanded += len(numbers)
            cost = 1 + (context.positions - positions_before) // len(numbers)
            yield orbits.add(Plays.joined(finds))


@kernel
def _expand_all(walker: Walker, table: Table, seed: Cells, numbers: Numbers, found: Plays) -> int:
    """Returns how many of the positions were expanded before `found` filled up."""
    board = walker.board
    for done, number in enumerate(numbers):
        undo(board, 0)
        board.state[RANDOM] = number
        moves = moves_of(table.plays, number)
        for cell in moves:
            play(board, cell)
        total = _list_blocked(walker, moves, _list_blocked(walker, seed, 0))
        for cell in walker.blocked[:total]:
            board.words[cell] ^= SEEN
        for cell in walker.blocked[:total]:
            if not _force_in(walker, table, cell, found):
                return done
    return len(numbers)


@inline
def _list_blocked(walker: Walker, crosses: Cells, total: int) -> int:
    """In a complete position every supported cell is blocked, and lies next to a cross."""
    words = walker.board.words
    for cross in crosses:
        for step in walker.board.steps:
            for cell in (cross - step, cross + step):
                if is_supported(words[cell]) and not words[cell] & SEEN:
                    words[cell] |= SEEN
                    walker.blocked[total] = cell
                    total += 1
    return total


@inline
def _force_in(walker: Walker, table: Table, cell: int, found: Plays) -> bool:
    """Try every way to clear the rows of four through `cell`. False if `found` is full."""
    board, trail, depth = walker.board, walker.trail, 0
    start = board.state[ENTRIES]
    _begin_row(board, cell, trail[0])
    while depth >= 0:
        undo(board, trail[depth, JOURNAL_LENGTH])
        tried = trail[depth, TRIED]
        if tried == BLOCKERS:
            depth -= 1
            continue
        trail[depth, TRIED] += 1
        if not may_make_way(board, cell, trail[depth, tried]):
            continue
        take_back(board, trail[depth, tried])
        if not is_supported(board.words[cell]) or _repeats_earlier_choice(board, trail[: depth + 1]):
            continue
        if fours(board.words[cell]):
            depth += 1
            _begin_row(board, cell, trail[depth])
        elif play(board, cell) and play_out(board, start, 0):
            if not has_room(found, board.state[ADDED]):
                return False
            number = append_board(found, board)
            if is_known(table, moves_of(found, number), board.words):
                found.filled[0] -= 1
    return True


@inline
def _begin_row(board: Board, cell: int, row: Numbers) -> None:
    for number in range(BLOCKERS):
        row[number] = blocker(board, cell, number)
    row[TRIED], row[JOURNAL_LENGTH] = 0, board.state[ENTRIES]


@inline
def _repeats_earlier_choice(board: Board, trail: Numbers) -> bool:
    """Whatever lacks a blocker that has had its turn was covered in that turn."""
    for depth in range(len(trail)):
        for number in range(trail[depth, TRIED] - 1):
            if board.rank[trail[depth, number]] == NEVER:
                return True
    return False
