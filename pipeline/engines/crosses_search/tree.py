"""Plain enumeration: "play this move, or never play it" visits each position once, with no table."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

import numpy as np

from gridproof.pipeline.engines.contract import SavedSearch
from gridproof.pipeline.engines.crosses_search import tuning
from gridproof.pipeline.engines.crosses_search.board import (
    ADDED,
    ENTRIES,
    POSITIONS,
    QUEUED,
    Board,
    Cells,
    Numbers,
    enqueue,
    enqueue_around,
    is_playable,
    play,
    undo,
)
from gridproof.pipeline.engines.crosses_search.context import Context
from gridproof.pipeline.engines.crosses_search.frame import Frame
from gridproof.pipeline.engines.crosses_search.plays import Plays, append_board, has_room
from gridproof.pipeline.instance import digest
from gridproof.pipeline.jit.decorators import inline, kernel

Prefix = tuple[bool, ...]
"""For each of the seed's first few legal moves: is it played, or never played?"""

PLAYS_PER_STEP, CELLS_PER_STEP = 20_000, 200_000

# The columns of a path. At each depth, `waiting[NEXT:END]` are still to try, and those before are banned.
NEXT, END = range(2)


def prefixes(frame: Frame) -> list[Prefix]:
    """Every position belongs to exactly one of these."""
    return list(product((True, False), repeat=min(tuning.PREFIX_LENGTH, len(frame.openings))))


def cover(frame: Frame) -> dict[str, object]:
    units = prefixes(frame)
    decided = frame.cells(frame.openings[: tuning.PREFIX_LENGTH])
    return {"scheme": "crosses-prefixes", "fingerprint": digest([decided, units]), "units": len(units)}


class Tree:
    """Every complete position under the prefixes of the run's part, once."""

    def __init__(self, frame: Frame, context: Context, saved: SavedSearch) -> None:
        self.frame, self.context = frame, context
        if saved:
            self.lanes = [Lane.at(frame, lane) for lane in saved["lanes"]]
            return
        number, total = context.run.part
        units = prefixes(frame)[number::total]
        self.lanes = [
            Lane(frame, units[lane :: context.lanes]) for lane in range(min(context.lanes, len(units)))
        ]

    def batches(self) -> Iterator[Plays]:
        while self.lanes:
            advance = partial(Lane.advance, allowance=self.context.allowance(tuning.TREE_STEP))
            finds = self.context.pool.map(advance, self.lanes)
            self.context.account(self.frame, [lane.board for lane in self.lanes])
            self.lanes = [lane for lane in self.lanes if lane.units]
            yield Plays.joined(finds)

    def save(self) -> SavedSearch:
        return {"lanes": [lane.save() for lane in self.lanes]}


class Lane:
    """One thread's way through its prefixes. The last of `units` is the one in hand."""

    def __init__(self, frame: Frame, units: Sequence[Prefix]) -> None:
        self.frame, self.units = frame, list(reversed(units))
        self.board = frame.new_board()
        self.path = np.zeros((frame.size_limit + 1, 2), np.int64)
        self.root: int | None = None

    def save(self) -> SavedSearch:
        board, entries = self.board, self.board.state[ENTRIES]
        arrays = {name: getattr(board, name).copy() for name in ("words", "rank", "waiting", "state")}
        arrays |= {name: getattr(board, name)[:entries].copy() for name in ("journal", "rank_before")}
        path = self.path[: board.state[ADDED] + 1].copy()
        return {"units": list(self.units), "root": self.root, "path": path, "board": arrays}

    @classmethod
    def at(cls, frame: Frame, saved: SavedSearch) -> "Lane":
        lane = cls(frame, saved["units"][::-1])
        lane.root, lane.path[: len(saved["path"])] = saved["root"], saved["path"]
        for name, array in saved["board"].items():
            getattr(lane.board, name)[: len(array)] = array
        return lane

    def advance(self, allowance: int) -> Plays:
        found = Plays.empty(PLAYS_PER_STEP, CELLS_PER_STEP + self.frame.size_limit)
        while (
            self.units and self.board.state[POSITIONS] < allowance and has_room(found, self.frame.size_limit)
        ):
            if self.root is None:
                prefix = np.array(self.units[-1], np.int32)
                self.root = _enter(self.board, self.path, self.frame.openings, prefix, found)
            if self.root < 0 or _descend(self.board, self.path, self.root, allowance, found):
                self.units.pop()
                self.root = None
        return found


@kernel
def _enter(board: Board, path: Numbers, openings: Cells, prefix: Cells, found: Plays) -> int:
    """Set up a prefix and return its depth, or -1 if its moves cannot all be played."""
    undo(board, 0)
    positions, waiting = board.state[POSITIONS], 0
    for number in range(len(prefix)):
        if prefix[number] and not (
            is_playable(board.words[openings[number]]) and play(board, openings[number])
        ):
            board.state[POSITIONS] = positions
            return -1
    board.state[POSITIONS] = positions + 1

    depth = board.state[ADDED]
    for cell in openings[: len(prefix)]:
        waiting = enqueue(board, cell, waiting)
    path[depth, NEXT] = waiting
    for cell in openings[len(prefix) :]:
        waiting = enqueue(board, cell, waiting)
    for cell in board.journal[:depth]:
        waiting = enqueue_around(board, cell, waiting)
    path[depth, END] = waiting
    _keep_if_complete(board, waiting, found)
    return int(depth)


@kernel
def _descend(board: Board, path: Numbers, root: int, allowance: int, found: Plays) -> bool:
    """Carry on from where the last call stopped. True when the prefix is finished."""
    while board.state[POSITIONS] < allowance and has_room(found, board.size_limit):
        depth = board.state[ADDED]
        if path[depth, NEXT] == path[depth, END]:
            inherited = 0 if depth == root else path[depth - 1, END]
            for cell in board.waiting[inherited : path[depth, END]]:
                board.words[cell] ^= QUEUED
            if depth == root:
                return True
            undo(board, depth - 1)
            continue
        cell = board.waiting[path[depth, NEXT]]
        path[depth, NEXT] += 1
        if is_playable(board.words[cell]) and play(board, cell):
            path[depth + 1, NEXT] = path[depth, NEXT]
            path[depth + 1, END] = enqueue_around(board, cell, path[depth, END])
            _keep_if_complete(board, path[depth + 1, END], found)
    return False


@inline
def _keep_if_complete(board: Board, waiting: int, found: Plays) -> None:
    """Banned moves count too: a position that leaves one open is not complete."""
    for number in range(waiting - 1, -1, -1):
        if is_playable(board.words[board.waiting[number]]):
            return
    append_board(found, board)
