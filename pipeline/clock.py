"""The wall clock of one run."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

# Loading compiled code from the cache takes less than this, and counts as part of the run.
LONGEST_CACHE_LOAD = 1.5


class Clock:
    def __init__(self, limit: float) -> None:
        self.limit = limit
        self.started = time.monotonic()

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self.started

    @property
    def remaining(self) -> float:
        return self.limit - self.elapsed

    @contextmanager
    def compiling(self) -> Iterator[None]:
        """A first compilation inside this block is not charged to the run."""
        before = time.monotonic()
        yield
        if (spent := time.monotonic() - before) > LONGEST_CACHE_LOAD:
            self.started += spent
