"""Going through the board cell by cell with many positions at once."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridproof.pipeline.engines.cover_search.kernels.layers import FEATURES, expand
from gridproof.pipeline.engines.cover_search.kernels.structs import CELL, Words
from gridproof.pipeline.engines.cover_search.problem import Problem

Reals = NDArray[np.float64]
WORDS_PER_BATCH = 2**19
# A crowd is in memory several times while it is thinned, and each cell may leave a trail.
COPIES_OF_A_CROWD, TRAIL_BYTES = 4, 24


class Crowd(NamedTuple):
    rows: Words
    hashes: Words
    merits: Reals  # adds up over the moves that led to a position
    ratings: Reals

    @staticmethod
    def of(rows: Words, hashes: Words) -> "Crowd":
        return Crowd(rows, hashes, np.zeros(len(rows)), np.zeros(len(rows)))

    def take(self, chosen: Words) -> "Crowd":
        return Crowd._make(column.take(chosen, axis=0) for column in self)


class Frontier:
    """The positions that wait, by their first open cell. `thin` brings a crowd down to about `width`."""

    def __init__(self, problem: Problem, width: int, thin: Callable[[Crowd], Crowd]) -> None:
        self.end, self.width, self.thin = problem.scan.end, width, thin
        self._waiting: dict[int, list[Crowd]] = defaultdict(list)
        self.most_waiting = 0
        start = problem.start()
        self.add(Crowd.of(start, np.zeros(len(start), np.int64)))

    def __len__(self) -> int:
        return sum(map(self._size, self._waiting))

    def add(self, crowd: Crowd) -> None:
        cells = crowd.rows[:, CELL]
        for cell in np.flatnonzero(np.bincount(cells)).tolist():
            self._waiting[cell].append(crowd.take(np.flatnonzero(cells == cell)))
            if self._size(cell) > 2 * self.width:
                self._waiting[cell] = [self._thinned(cell)]

    def in_scan_order(self) -> Iterator[Crowd]:
        """Each cell's crowd leaves the frontier, and the caller adds its children."""
        while (cell := min(self._waiting, default=self.end)) < self.end:
            self.most_waiting = max(self.most_waiting, len(self))
            crowd = self._thinned(cell)
            del self._waiting[cell]
            yield crowd

    def layouts(self) -> Crowd | None:
        return self._thinned(self.end) if self.end in self._waiting else None

    def _size(self, cell: int) -> int:
        return sum(len(crowd.rows) for crowd in self._waiting[cell])

    def _thinned(self, cell: int) -> Crowd:
        return self.thin(Crowd(*map(np.concatenate, zip(*self._waiting[cell], strict=True))))


def batches_of_children(problem: Problem, parents: Words) -> Iterator[tuple[int, Words, Words]]:
    """The first parent of a batch, its children with their PARENT counted from there, and their features."""
    room = min(
        WORDS_PER_BATCH // (problem.value * problem.position_cost), len(parents) * problem.most_children
    )
    children = np.zeros((room + problem.most_children + 1, problem.value), np.int64)
    features, first = np.empty((len(children), FEATURES), np.int64), 0
    while first < len(parents):
        done, count = expand(problem.rules, problem.notes, parents[first:], children, features)
        yield first, children[:count], features[:count]
        first += done


def widest_layer(problem: Problem, memory: int, crowds_met: int | None) -> int:
    """`crowds_met` is how many full crowds waited at once in the last pass, if there was one."""
    most_crowds = min(problem.scan.end, 64 * problem.layout.window // problem.layout.planes)
    crowds = COPIES_OF_A_CROWD * min(most_crowds, crowds_met or most_crowds) * 8 * (problem.value + 3)
    return max(1, memory // (crowds + TRAIL_BYTES * len(problem.puzzle.board)))
