"""One depth-first walk over a list of subtrees, which can be paused."""

from gridproof.pipeline.engines.packing_search.kernels.structs import Structs, allocate
from gridproof.pipeline.engines.packing_search.kernels.tree import descend
from gridproof.pipeline.engines.packing_search.problem import Problem


class Walker:
    def __init__(self, problem: Problem, units: Structs) -> None:
        self.problem = problem
        self.workspace, self._walks = problem.workspace(), allocate(problem.layouts.walk)
        self.state = self._walks[0]
        self.restart(units)

    def restart(self, units: Structs) -> None:
        self.units = units.copy()
        self.state["level"] = self.state["next_unit"] = self.state["units_done"] = 0
        self.state["weighted_positions"] = 0

    @property
    def is_finished(self) -> bool:
        return bool(self.state["units_done"] == len(self.units))

    def advance(self, budget: int, room: int, cut_depth: int = 0) -> tuple[Structs, int]:
        """Up to `room` layouts, or positions at `cut_depth`, and the number of positions visited."""
        found, scratch = allocate(self.units.dtype, room), self.workspace.scratch
        counts = self.problem.puzzle.criterion.counts
        scratch["rated"] = 0
        tables = self.problem.tables, *self.workspace, self._walks
        stored = descend(*tables, self.units, int(budget), int(cut_depth), found, counts)
        return found[:stored], int(scratch["rated"][0])
