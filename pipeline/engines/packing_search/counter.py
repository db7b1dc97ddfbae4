"""Counts the positions rated, and portions out the work."""

import math
from collections.abc import Callable

from gridproof.pipeline.engines.packing_search import tuning
from gridproof.pipeline.engines.packing_search.problem import Problem


class PositionCounter:
    def __init__(
        self, limit: int | None = None, report: Callable[[int], None] = lambda positions: None
    ) -> None:
        self.limit, self.report = limit or math.inf, report
        self.positions = 0

    @property
    def remaining(self) -> float:
        return self.limit - self.positions

    def add(self, positions: int) -> None:
        self.positions += positions
        self.report(positions)

    def allowance(self, problem: Problem) -> int:
        """How many positions the next step may rate."""
        return max(1, int(min(tuning.POSITIONS_PER_STEP / problem.position_cost, self.remaining)))
