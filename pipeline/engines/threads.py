"""The threads that run the kernels."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from gridproof.pipeline.launcher.system import usable_cores
from gridproof.pipeline.settings import Settings

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")


def usable_threads(settings: Settings) -> int:
    return settings.threads or usable_cores()


class ThreadPool:
    def __init__(self, threads: int) -> None:
        self.threads = threads
        self._pool = ThreadPoolExecutor(threads)

    def map(self, work: Callable[[Task], Outcome], tasks: Sequence[Task]) -> list[Outcome]:
        """The outcomes in the tasks' order, however the threads shared them."""
        is_shared = self.threads > 1 and len(tasks) > 1
        return list(self._pool.map(work, tasks) if is_shared else map(work, tasks))

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
