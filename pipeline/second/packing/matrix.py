"""Which move covers which spot. The spots are in the order of filling."""

from itertools import islice

import numpy as np

from gridproof.pipeline.second.contract import UnsupportedError
from gridproof.pipeline.second.packing.kernels.walk import Array
from gridproof.pipeline.second.packing.rules import BOTH_SETS, Rules
from gridproof.pipeline.second.shapes import Cell

MOST_MOVES, MOST_CELLS = 40_000, 1_024  # the tables grow with both
LONGEST = 63  # a word has a bit for each row of vertices


class Matrix:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.moves = list(islice(rules.moves(), MOST_MOVES + 1))
        if len(self.moves) > MOST_MOVES or len(rules.board) > MOST_CELLS:
            raise UnsupportedError(
                f"it takes at most {MOST_CELLS:,} cells, and {MOST_MOVES:,} places for pieces"
            )
        if max(rules.width, rules.height) > LONGEST or min(rules.width, rules.height) > LONGEST // 2 + 1:
            raise UnsupportedError(f"it takes boards up to {LONGEST} by {LONGEST // 2 + 1}")
        spots = set().union(*(rules.spots(mark, rules.board) for mark in rules.marks))
        self.spots = sorted(spots, key=lambda spot: (self.lateness(spot.point), spot))
        self.owners = np.array([spot.owner for spot in self.spots])
        self.is_cell = self.owners == BOTH_SETS
        across = np.array([rules.along_and_across(spot.point)[1] for spot in self.spots])
        self.is_on_long_side = abs(across) == min(rules.width, rules.height)
        self.piece = np.array([rules.marks.index(min(move)[0]) for move in self.moves], int)

        number_of = {spot: number for number, spot in enumerate(self.spots)}
        self.covers = np.zeros((len(self.moves), len(number_of)), bool)
        for row, move in zip(self.covers, self.moves, strict=True):
            for mark, cells in move:
                row[[number_of[spot] for spot in rules.spots(mark, cells)]] = True

    def moves_of(self, mark: str) -> Array:
        return np.flatnonzero(self.piece == self.rules.marks.index(mark))

    def lateness(self, point: Cell) -> float:
        """When to fill a point. Any order is sound. These meet the budgets soon, as sampling showed."""
        width, length = sorted((self.rules.width, self.rules.height))
        along, across = self.rules.along_and_across(point)
        y, x = float(along + length) / 2, float(across + width) / 2
        if self.rules.is_central:  # one corner first
            return x + y + 24 * max(0, max(x, y) - width / 2)
        if self.rules.ties_twins and length == width:  # the front half by rows, and the back by columns
            return 2 * y + x / 6 if along < 0 else 2 * length + x + y / 3
        return y + x / 2
