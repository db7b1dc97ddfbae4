"""Which move covers which item. The items are the spots in the order of filling, and then the pieces."""

from itertools import islice

import numpy as np

from gridproof.pipeline.second.contract import UnsupportedError
from gridproof.pipeline.second.packing.rules import BOTH_SETS, Move, Rules
from gridproof.pipeline.second.shapes import Cell

MOST_MOVES, MOST_CELLS = 40_000, 1_024  # the tables grow with the square of each


class Matrix:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.moves = sorted(islice(rules.moves(), MOST_MOVES + 1), key=_near_moves_together)
        if len(self.moves) > MOST_MOVES or len(rules.board) > MOST_CELLS:
            raise UnsupportedError(
                f"it takes at most {MOST_CELLS:,} cells, and {MOST_MOVES:,} places for pieces"
            )
        spots = set().union(*(rules.spots(mark, rules.board) for mark in rules.marks))
        self.spots = sorted(spots, key=lambda spot: (self.lateness(spot.point), spot))
        self.owners = np.array([spot.owner for spot in self.spots])
        self.is_cell = self.owners == BOTH_SETS
        across = np.array([rules.along_and_across(spot.point)[1] for spot in self.spots])
        self.is_on_long_side = abs(across) == min(rules.width, rules.height)
        self.piece = np.array([rules.marks.index(min(move)[0]) for move in self.moves], int)

        number_of = {item: number for number, item in enumerate([*self.spots, *rules.marks])}
        self.covers = np.zeros((len(self.moves), len(number_of)), bool)
        for row, move in zip(self.covers, self.moves, strict=True):
            for mark, cells in move:
                row[[number_of[item] for item in (mark, *rules.spots(mark, cells))]] = True

    def lateness(self, point: Cell) -> float:
        """When to fill a point. Any order is sound. These meet the budgets soon, as sampling showed."""
        width, length = sorted((self.rules.width, self.rules.height))
        along, across = self.rules.along_and_across(point)
        y, x = float(along + length) / 2, float(across + width) / 2
        if self.rules.is_central:  # one corner first
            return x + y + 24 * max(0, max(x, y) - width / 2)
        if self.rules.ties_twins and length == width:  # the front third, then the front half
            return (
                x + 1.3 * y + 24 * min(max(y - 0.325 * length, 0), 0.6) + 12 * min(max(y - length / 2, 0), 1)
            )
        return y + x / 2


def _near_moves_together(move: Move) -> tuple[bool, int, int, float]:
    """So that the moves that cover an item fill few words."""
    mark, cells = min(move)
    x, y = (sum(axis) / len(cells) for axis in zip(*cells, strict=True))
    return mark.islower(), round(y / 4), round(x / 2), y
