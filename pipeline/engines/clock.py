"""The wall clock of one run, and its processor time."""

import time
from collections.abc import Iterator
from contextlib import contextmanager


class Clock:
    def __init__(self, limit: float) -> None:
        self.limit = limit
        self.started = time.monotonic()
        self._processor_start = time.process_time()

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self.started

    @property
    def processor_seconds(self) -> float:
        """Of every thread, and of the solvers' processes that have ended."""
        return time.process_time() - self._processor_start

    @property
    def remaining(self) -> float:
        return self.limit - self.elapsed

    @contextmanager
    def compiling(self) -> Iterator[None]:
        """The time of this block is not charged to the run."""
        before, processor_before = time.monotonic(), time.process_time()
        yield
        self.leave_out(time.monotonic() - before, time.process_time() - processor_before)

    def leave_out(self, seconds: float = 0, processor_seconds: float = 0) -> None:
        self.started += seconds
        self._processor_start += processor_seconds
