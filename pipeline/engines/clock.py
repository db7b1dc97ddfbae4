"""The wall clock of one run, and its processor time."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

# Loading compiled code from the cache takes less than this, and counts as part of the run.
LONGEST_CACHE_LOAD = 1.5


class Clock:
    def __init__(self, limit: float) -> None:
        self.limit = limit
        self.started = time.monotonic()
        self._processor_start = _processor_time()

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self.started

    @property
    def processor_seconds(self) -> float:
        """Of every thread, and of the solvers' processes that have ended."""
        return _processor_time() - self._processor_start

    @property
    def remaining(self) -> float:
        return self.limit - self.elapsed

    @contextmanager
    def compiling(self) -> Iterator[None]:
        """A first compilation inside this block is not charged to the run."""
        before, processor_before = time.monotonic(), _processor_time()
        yield
        if (spent := time.monotonic() - before) > LONGEST_CACHE_LOAD:
            self.started += spent
            self._processor_start += _processor_time() - processor_before


def _processor_time() -> float:
    times = os.times()
    return time.process_time() + times.children_user + times.children_system
