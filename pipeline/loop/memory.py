"""Holding a run, with all its processes, to `memory_limit_mb`."""

from collections.abc import Iterable
from contextlib import suppress

import psutil

# What the interpreter and gridproof's modules take. A notebook's or a script's own data is not the run's.
INTERPRETER_MEGABYTES = 40
# A solver goes on growing between two looks.
FULL = 0.9


class MemoryWatch:
    def __init__(self, limit_mb: int) -> None:
        self.limit_mb = limit_mb
        self._own = psutil.Process()
        self._not_ours = _megabytes([self._own]) - INTERPRETER_MEGABYTES

    def largest_if_full(self, solvers: Iterable[int]) -> int | None:
        """Of the solvers' process ids, the one to stop."""
        sizes = {pid: _megabytes(_family(pid)) for pid in solvers}
        if (
            not sizes
            or _megabytes([self._own]) - self._not_ours + sum(sizes.values()) <= FULL * self.limit_mb
        ):
            return None
        return max(sizes, key=lambda pid: sizes[pid])


def _family(pid: int) -> list[psutil.Process]:
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    return []


def _megabytes(processes: Iterable[psutil.Process]) -> float:
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 2**20
