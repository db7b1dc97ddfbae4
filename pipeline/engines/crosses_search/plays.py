"""Many plays of different lengths in two flat arrays: how kernels hand over what they find."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gridproof.pipeline.engines.crosses_search.board import (
    ADDED,
    ENTRIES,
    Board,
    Cells,
    Numbers,
)
from gridproof.pipeline.jit.decorators import kernel, pasted


class Plays(NamedTuple):
    """Play `i` is `cells[starts[i]:starts[i + 1]]`, in playing order, for `i` below `filled[0]`."""

    cells: Cells
    starts: Numbers
    filled: Numbers

    @staticmethod
    def empty(plays: int, cells: int) -> "Plays":
        return Plays(np.empty(cells, np.int32), np.zeros(plays + 1, np.int64), np.zeros(1, np.int64))

    @staticmethod
    def joined(parts: Sequence["Plays"]) -> "Plays":
        cells = np.concatenate([part.used_cells for part in parts])
        starts = np.concatenate([[0], *(part.lengths for part in parts)]).cumsum()
        return Plays(cells, starts, np.array([len(starts) - 1], np.int64))

    @property
    def total(self) -> int:
        return int(self.filled[0])

    @property
    def lengths(self) -> Numbers:
        return np.diff(self.starts[: self.total + 1])

    @property
    def used_cells(self) -> Cells:
        return self.cells[: self.starts[self.total]]

    def moves(self, number: int) -> Cells:
        return self.cells[self.starts[number] : self.starts[number + 1]]

    def with_room(self, plays: int, cells: int) -> "Plays":
        """These plays, in larger arrays if this many more would not fit."""
        plays, cells = plays + self.total, cells + len(self.used_cells)
        if plays < len(self.starts) and cells <= len(self.cells):
            return self
        larger = Plays.empty(2 * plays, 2 * cells)
        larger.cells[: len(self.used_cells)] = self.used_cells
        larger.starts[: self.total + 1] = self.starts[: self.total + 1]
        larger.filled[0] = self.total
        return larger


@pasted
def moves_of(plays: Plays, number: int) -> Cells:
    return plays.cells[plays.starts[number] : plays.starts[number + 1]]


@kernel
def has_room(plays: Plays, length: int) -> bool:
    total = plays.filled[0]
    return bool(total + 1 < len(plays.starts) and plays.starts[total] + length <= len(plays.cells))


@pasted
def append_blank(plays: Plays, length: int) -> Cells:
    total = plays.filled[0]
    plays.starts[total + 1] = plays.starts[total] + length
    plays.filled[0] += 1
    return moves_of(plays, total)


@kernel
def append_board(plays: Plays, board: Board) -> int:
    """Append the crosses now on the board, in the order of their ranks. Returns the play's number."""
    moves, length = append_blank(plays, board.state[ADDED]), 0
    for entry in range(board.state[ENTRIES]):
        if board.rank[board.journal[entry]] == entry + 1:
            moves[length] = board.journal[entry]
            length += 1
    return int(plays.filled[0] - 1)
