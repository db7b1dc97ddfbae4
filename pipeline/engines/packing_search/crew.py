"""The threads that run the kernels."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")


class Crew:
    def __init__(self, threads: int) -> None:
        self.threads = threads
        self._pool = ThreadPoolExecutor(threads)

    def map(self, work: Callable[[Task], Outcome], tasks: Iterable[Task]) -> list[Outcome]:
        """The outcomes in the tasks' order, however the threads shared them."""
        return list(map(work, tasks) if self.threads == 1 else self._pool.map(work, tasks))

    def dismiss(self) -> None:
        self._pool.shutdown(cancel_futures=True)
