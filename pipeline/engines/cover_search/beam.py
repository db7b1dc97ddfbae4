"""The beam: cell by cell, only the best-rated positions go on. It finds answers, and proves nothing."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridproof.pipeline.engines.cover_search.kernels.layers import EDGES, FEATURES, FILLED, HASH, expand
from gridproof.pipeline.engines.cover_search.kernels.structs import (
    CELL,
    HOPE,
    MOVE,
    PARENT,
    PRICE_BITS,
    ROOM,
    SCORE,
    Words,
)
from gridproof.pipeline.engines.cover_search.ordering import hardness
from gridproof.pipeline.engines.cover_search.problem import Problem
from gridproof.pipeline.engines.cover_search.walk import Found

Reals = NDArray[np.float64]
WORDS_PER_BATCH = 2**19


class Taste(NamedTuple):
    """What one pass gives, in cells of room, for each thing that it rates."""

    hardness: float  # of the pieces placed
    edges: float  # between open and closed cells
    score: float  # with its hope, in units of a cell's usual gain
    noise: float


class Crowd(NamedTuple):
    """Positions at one cell. Their PARENT is an entry of the pass's trail."""

    rows: Words
    hashes: Words
    merits: Reals  # the part of the rating that adds up over the moves
    ratings: Reals

    def take(self, chosen: Words) -> "Crowd":
        return Crowd(*(column[chosen] for column in self))


class Pass:
    def __init__(self, problem: Problem, width: int, taste: Taste, random: np.random.Generator) -> None:
        self.problem, self.width, self.taste, self.random = problem, width, taste, random
        self.is_whole = True  # no position has been dropped for lack of width
        self._merits = np.array(
            [
                move.cells.bit_count() + taste.hardness * hardness(problem.listing, move)
                for move in problem.moves
            ]
        )
        prices = np.abs(problem.scoring.prices) / 2**PRICE_BITS
        self._usual_gain = prices[prices > 0].mean() if prices.any() else 1
        self._waiting: dict[int, list[Crowd]] = defaultdict(list)
        self._lowest_ratings = np.full(problem.scan.end + 1, -np.inf)
        self._trail = [np.empty((0, 3), np.int32)]  # parent, move and cell of each position that was expanded
        self._trail_length = 0

    def sweep(self, goal: int | None) -> Iterator[int]:
        """Yields the number of positions rated in each batch."""
        start, end = self.problem.start(), self.problem.scan.end
        if len(start):
            self._waiting[start[0, CELL]].append(
                Crowd(start, np.zeros(1, np.int64), np.zeros(1), np.zeros(1))
            )
        while self._waiting and (cell := min(self._waiting)) < end:
            crowd = self._best(cell)
            del self._waiting[cell]
            self._trail.append(crowd.rows[:, [PARENT, MOVE, CELL]].astype(np.int32))
            for first, children, features in batches_of_children(self.problem, crowd.rows):
                merits = crowd.merits[first + children[:, PARENT]] + self._merits[children[:, MOVE]]
                children[:, PARENT] += self._trail_length + first
                self._admit(
                    Crowd(children, features[:, HASH], merits, self._rate(children, features, merits)), goal
                )
                yield len(children)
            self._trail_length += len(crowd.rows)

    def _rate(self, rows: Words, features: Words, merits: Reals) -> Reals:
        """Room is good. Cells that are closed though no move has decided them count against it."""
        taste, planes = self.taste, self.problem.layout.planes
        ratings = rows[:, ROOM] + merits - (features[:, FILLED] + taste.edges * features[:, EDGES]) / planes
        if self.problem.facts["is_scored"]:
            ratings += taste.score / self._usual_gain * (rows[:, SCORE] + rows[:, HOPE])
        return np.asarray(ratings + taste.noise * self.random.random(len(rows)))

    def _admit(self, crowd: Crowd, goal: int | None) -> None:
        cells = crowd.rows[:, CELL]
        is_good = crowd.ratings >= self._lowest_ratings[cells]
        if goal is not None:
            is_good &= crowd.rows[:, SCORE] + crowd.rows[:, HOPE] >= goal
        for cell in np.flatnonzero(np.bincount(cells[is_good])).tolist():
            self._waiting[cell].append(crowd.take(np.flatnonzero(is_good & (cells == cell))))
            if sum(len(waiting.rows) for waiting in self._waiting[cell]) > 2 * self.width:
                self._waiting[cell] = [self._best(cell)]

    def _best(self, cell: int) -> Crowd:
        """Of the positions that wait at the cell. Those with equal keys are merged, unless they are layouts."""
        crowd = Crowd(*map(np.concatenate, zip(*self._waiting[cell], strict=True)))
        if cell == self.problem.scan.end:
            return crowd.take(np.argsort(-crowd.rows[:, SCORE], kind="stable")[: self.width])
        order = np.argsort(-crowd.ratings)
        order = order[np.sort(np.unique(crowd.hashes[order], return_index=True)[1])]
        if len(order) > self.width:
            self.is_whole, self._lowest_ratings[cell] = False, crowd.ratings[order[self.width - 1]]
        return crowd.take(order[: self.width])

    def layouts(self) -> Iterator[Found]:
        """Those that the sweep ended with, the best first."""
        if not self._waiting:
            return
        trail = np.concatenate(self._trail)
        for row in self._best(self.problem.scan.end).rows.tolist():
            plays, parent, move = [], row[PARENT], row[MOVE]
            while move != len(self.problem.moves) - 1:
                parent, earlier_move, cell = trail[parent].tolist()
                plays.append((cell, move))
                move = earlier_move
            yield Found(row[SCORE], plays)


def batches_of_children(problem: Problem, parents: Words) -> Iterator[tuple[int, Words, Words]]:
    """The first parent of a batch, its children with their PARENT counted from there, and their features."""
    room = min(
        WORDS_PER_BATCH // (problem.value * problem.position_cost), len(parents) * problem.most_children
    )
    children = np.empty((room + problem.most_children + 1, problem.value), np.int64)
    features, first = np.empty((len(children), FEATURES), np.int64), 0
    while first < len(parents):
        done, count = expand(problem.rules, problem.notes, parents[first:], children, features)
        yield first, children[:count], features[:count]
        first += done
