"""Holding a run, with all its processes, to `memory_limit_mb`."""

import time
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

import psutil

from gridproof.pipeline.engines.memory import BASE_MEGABYTES

# What the interpreter and gridproof's modules take. A notebook's or a script's own data is not the run's.
INTERPRETER_MEGABYTES = 40
# A solver goes on growing between two looks.
FULL, SECONDS_BETWEEN_LOOKS = 0.9, 0.05


class MemoryWatch:
    def __init__(self, limit_mb: int) -> None:
        self.limit_mb = limit_mb
        self._next_look = 0.0
        self._own = psutil.Process()
        self._not_ours = _megabytes([self._own]) - INTERPRETER_MEGABYTES

    def largest_if_full(self, solvers: Iterable[int]) -> int | None:
        """Of the solvers' process ids, the one to stop."""
        if self.limit_mb <= BASE_MEGABYTES or time.monotonic() < self._next_look:
            return None
        self._next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS
        second = int(time.monotonic())
        sizes = {pid: _megabytes(_family(pid, second)) for pid in solvers}
        total = _megabytes([self._own]) - self._not_ours + sum(sizes.values())
        return max(sizes, key=sizes.__getitem__) if sizes and total > FULL * self.limit_mb else None


@lru_cache(maxsize=16)
def _family(pid: int, second: int) -> list[psutil.Process]:
    """Listing children reads every process of the machine, so it is done once in each `second`."""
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
