"""A quicker kind of walker for tight boards, which prunes by burdens alone."""

import numpy as np

from gridproof.pipeline.engines.contract import SavedSearch
from gridproof.pipeline.engines.packing_search.kernels.sieve import sift
from gridproof.pipeline.engines.packing_search.kernels.sieve_structs import BATCH, MOVES_ON_A_CELL, NODE, WORK
from gridproof.pipeline.engines.packing_search.kernels.structs import NO_LIMIT, Structs, allocate
from gridproof.pipeline.engines.packing_search.problem import Problem
from gridproof.pipeline.engines.packing_search.walker import Walker, units_from

LAYOUTS_PER_CALL = 1024  # where they are only counted


class Sieve:
    """It hands each complete layout to a plain walker, which checks the remaining rules and counts it."""

    def __init__(self, problem: Problem, tables: Structs, units: Structs) -> None:
        self._tables, self._works = (problem.tables, tables), allocate(WORK)
        self._pieces = int(problem.rules["pieces"])
        self._stack = allocate(NODE, (self._pieces + BATCH + 1) * MOVES_ON_A_CELL)
        self._children = allocate(NODE, BATCH * MOVES_ON_A_CELL)
        self._judge = Walker(problem, units[:0])
        self.state = self._judge.state
        self.restart(units)

    def restart(self, units: Structs) -> None:
        self.units = units.copy()
        self._works["top"] = self._works["next_unit"] = self._works["weighted_positions"] = 0

    @property
    def units_done(self) -> int:
        """Roughly, since it works on several at once."""
        return max(0, int(self._works["next_unit"][0] - min(self._works["top"][0], BATCH)))

    @property
    def weighted_positions(self) -> float:
        return float(self._works["weighted_positions"][0])

    @property
    def is_finished(self) -> bool:
        return self.units_done == len(self.units)

    def advance(self, budget: int, room: int, cut_depth: int = 0) -> tuple[Structs, int]:
        """As `Walker.advance`, but it may go one batch beyond the budget."""
        found, depth = allocate(self.units.dtype, room or LAYOUTS_PER_CALL), int(cut_depth or self._pieces)
        self._works["rated"] = 0
        memory = self._works, self._stack, self._children
        found = found[: sift(*self._tables, *memory, self.units, int(budget), depth, found)]
        if len(found) and not cut_depth:
            self._judge.restart(found)
            found, _ = self._judge.advance(NO_LIMIT, room and room + 1)  # a full list would stop it early
        return found, int(self._works["rated"][0])

    def save(self) -> SavedSearch:
        """That of a plain walker whose units are the stack and the units not yet begun."""
        top, begun = self._works["top"][0], self._works["next_unit"][0]
        works, stacked = allocate(WORK), allocate(self.units.dtype, top)
        works["top"] = top
        sift(*self._tables, works, self._stack[:top].copy(), self._children, self.units[:0], 1, 0, stacked)
        self._judge.restart(np.concatenate([stacked, self.units[begun:]], dtype=stacked.dtype))
        return self._judge.save()

    @classmethod
    def at(cls, problem: Problem, tables: Structs, saved: SavedSearch) -> "Sieve":
        """From a saved search that has no path."""
        sieve = cls(problem, tables, units_from(problem, saved["units"]))
        sieve.state["count"], sieve.state["distinct"] = saved["count"], saved["distinct"]
        return sieve
