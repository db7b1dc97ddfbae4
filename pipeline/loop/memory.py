"""Holding a run, with all its processes, to `memory_limit_mb`."""

import time
from collections.abc import Iterable

import psutil

from gridproof.pipeline.engines.memory import BASE_MEGABYTES
from gridproof.pipeline.launcher.family import Family

# What the interpreter and gridproof's modules take. A notebook's or a script's own data is not the run's.
INTERPRETER_MEGABYTES = 40
# A solver goes on growing between two looks.
FULL, SECONDS_BETWEEN_LOOKS = 0.9, 0.05


class MemoryWatch:
    def __init__(self, limit_mb: int) -> None:
        self.limit_mb = limit_mb
        self._next_look = 0.0
        self._not_ours = _own_megabytes() - INTERPRETER_MEGABYTES

    def largest_if_full(self, solvers: Iterable[Family]) -> Family | None:
        """The solver to stop."""
        if self.limit_mb <= BASE_MEGABYTES or time.monotonic() < self._next_look:
            return None
        self._next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS
        sizes = {solver: solver.megabytes() for solver in solvers}
        total = _own_megabytes() - self._not_ours + sum(sizes.values())
        return max(sizes, key=sizes.__getitem__) if sizes and total > FULL * self.limit_mb else None


def _own_megabytes() -> float:
    return float(psutil.Process().memory_info().rss / 2**20)
