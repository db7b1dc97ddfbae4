"""The first layers of the exhaustive search, which divide its tree into units of work."""

from collections.abc import Callable, Iterator

import numpy as np

from gridproof.pipeline.engines.contract import Run, SavedSearch
from gridproof.pipeline.engines.packing_search import tuning
from gridproof.pipeline.engines.packing_search.counter import PositionCounter
from gridproof.pipeline.engines.packing_search.kernels.structs import Structs
from gridproof.pipeline.engines.packing_search.merging import may_merge, merged
from gridproof.pipeline.engines.packing_search.problem import Problem
from gridproof.pipeline.engines.packing_search.walker import Walker, as_columns, units_from

COPIES_OF_UNITS = 6  # in memory at once
POSITIONS_PER_CALL = 4096


class Prefixes:
    """The subtrees of `units` together are the whole tree. No goal prunes them, so all parts agree."""

    def __init__(
        self, run: Run, problem: Problem, counter: PositionCounter, saved: SavedSearch | None
    ) -> None:
        self.problem, self.counter = problem, counter
        self.merges = may_merge(run, problem)
        fitting = max(1, run.search_memory // (COPIES_OF_UNITS * problem.start.itemsize))
        self.most = tuning.MOST_UNITS if run.part.total > 1 else min(tuning.MOST_UNITS, fitting)
        self.enough = min(max(tuning.FEWEST_UNITS, tuning.UNITS_PER_PART * run.part.total), self.most)
        if self.merges:  # each layer that fits in memory then shrinks the tree
            self.enough = self.most = fitting
        if saved:
            self.units, self._scout = units_from(problem, saved["units"]), Walker.at(problem, saved["scout"])
            self._deeper = [units_from(problem, columns) for columns in saved["deeper"]]
        else:
            self.units, self._scout, self._deeper = problem.start, Walker(problem, problem.start), []

    def save(self) -> SavedSearch:
        deeper = list(map(as_columns, self._deeper))
        return {"units": as_columns(self.units), "scout": self._scout.save(), "deeper": deeper}

    def steps(self, on_passed: Callable[[Structs], None]) -> Iterator[None]:
        """`on_passed` is given each layer that a deeper one replaces."""
        while 0 < len(self.units) < self.enough and self.units["depth"][0] < self.problem.rules["pieces"]:
            allowance, depth = self.counter.allowance(self.problem), self.units["depth"][0] + 1
            found, positions = self._scout.advance(allowance, POSITIONS_PER_CALL, depth)
            self.counter.add(positions)
            self._deeper.append(found.copy())
            if not self._make_room():
                break
            if self._scout.is_finished:
                on_passed(self.units)
                self.units, self._deeper = self._joined(), []
                self._scout.restart(self.units)
            else:
                yield
        self._deeper = []
        self._scout.restart(self.units[:0])

    def _make_room(self) -> bool:
        """False if the deeper layer has too many positions to keep."""
        if sum(map(len, self._deeper)) <= self.most or (self.merges and self._scout.is_finished):
            return True
        if self.merges:
            self._deeper = [self._joined()]
        return self.merges and len(self._deeper[0]) <= tuning.FULLEST_AFTER_A_MERGE * self.most

    def _joined(self) -> Structs:
        layer = np.concatenate(self._deeper, dtype=self.units.dtype)
        return merged(layer) if self.merges else layer
