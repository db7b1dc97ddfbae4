"""The beam: cell by cell, only the best-rated positions go on. It finds answers, and proves nothing."""

from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from gridproof.pipeline.engines.cover_search import tuning
from gridproof.pipeline.engines.cover_search.context import Context
from gridproof.pipeline.engines.cover_search.dead_cells import DeadCells
from gridproof.pipeline.engines.cover_search.kernels.layers import EDGES, FILLED, HASH, REGIONS
from gridproof.pipeline.engines.cover_search.kernels.structs import (
    CELL,
    CELL_HOPE,
    HOPE,
    MOVE,
    PARENT,
    PRICE_BITS,
    ROOM,
    SCORE,
    STOCK_HOPE,
    Words,
)
from gridproof.pipeline.engines.cover_search.layers import (
    Crowd,
    Frontier,
    Reals,
    batches_of_children,
    widest_layer,
)
from gridproof.pipeline.engines.cover_search.ordering import hardness
from gridproof.pipeline.engines.cover_search.problem import Problem
from gridproof.pipeline.engines.cover_search.walk import Found


class Taste(NamedTuple):
    """What one pass gives, in cells of room, for each thing that it rates."""

    hardness: float  # of the pieces placed
    balance: float  # against using up the copies of one piece before those of others
    edges: float  # between open and closed cells
    regions: float  # of empty cells, where they must all be joined
    score: float  # with its hope, in units of a cell's usual gain
    cell_hope: float  # the share of it that is expected to come true
    stock_hope: float  # likewise
    noise: float


LEAST_TASTE = Taste(
    hardness=0.2, balance=15, edges=0.4, regions=0.5, score=1, cell_hope=0.4, stock_hope=0.7, noise=0.1
)
MOST_TASTE = Taste(
    hardness=1, balance=35, edges=0.8, regions=3, score=10, cell_hope=1, stock_hope=1, noise=0.5
)
# Where dead cells are counted, it rates little but the waste.
FRUGAL_TASTE = Taste(
    hardness=0, balance=25, edges=0, regions=2, score=10, cell_hope=0.9, stock_hope=1, noise=1
)


def find(context: Context, memory: int) -> Iterator[None]:
    """Each pass is wider than the last, and has another taste."""
    settings, problem = context.run.settings, Problem(context.moves)
    random = np.random.default_rng([settings.random_seed, context.run.part.number])
    dead_cells = DeadCells(problem) if DeadCells.suit(problem) else None
    widening = tuning.FRUGAL_WIDENING if dead_cells else tuning.WIDENING
    crowds = None
    for number in islice(count(), settings.max_passes):
        width = settings.beam_width or int(tuning.FIRST_WIDTH * widening ** min(number, 60))
        taste = FRUGAL_TASTE if dead_cells else Taste(*random.uniform(LEAST_TASTE, MOST_TASTE))
        beam = Pass(problem, min(width, widest_layer(problem, memory, crowds)), taste, random, dead_cells)
        for positions in beam.sweep(context.goal):
            context.add_positions(positions)
            yield
        yield from context.offer(problem, beam.layouts())
        crowds = 1 + beam.frontier.most_waiting // beam.width
        if beam.is_whole or not context.wants_answers:
            return
        yield


class Pass:
    def __init__(
        self,
        problem: Problem,
        width: int,
        taste: Taste,
        random: np.random.Generator,
        dead_cells: DeadCells | None,
    ) -> None:
        self.dead_cells = dead_cells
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
        self.frontier = Frontier(problem, width, self._best)
        self._lowest_ratings = np.full(problem.scan.end + 1, -np.inf)
        # The parent, move and cell of each position that was expanded. A PARENT is an index into this.
        self._trail = [np.empty((0, 3), np.int32)]

    def sweep(self, goal: int | None) -> Iterator[int]:
        """Yields the number of positions rated in each batch."""
        expanded = 0
        for crowd in self.frontier.in_scan_order():
            self._trail.append(crowd.rows[:, [PARENT, MOVE, CELL]].astype(np.int32))
            for first, rows, features in batches_of_children(self.problem, crowd.rows):
                merits = crowd.merits[first + rows[:, PARENT]] + self._last_merit(rows, crowd.rows[0, CELL])
                rows[:, PARENT] += expanded + first
                children = Crowd(rows, features[:, HASH], merits, self._rate(rows, features, merits))
                is_good = children.ratings >= self._lowest_ratings[rows[:, CELL]]
                if goal is not None:
                    is_good &= rows[:, SCORE] + rows[:, HOPE] >= goal
                self.frontier.add(children.take(np.flatnonzero(is_good)))
                yield len(rows)
            expanded += len(crowd.rows)

    def layouts(self) -> Iterator[Found]:
        """Those that the sweep ended with, the best first."""
        trail, layouts = np.concatenate(self._trail), self.frontier.layouts()
        for row in layouts.rows.tolist() if layouts else ():
            plays, parent, move = [], row[PARENT], row[MOVE]
            while move != self.problem.no_move:
                parent, earlier_move, cell = trail[parent].tolist()
                plays.append((cell, move))
                move = earlier_move
            yield Found(row[SCORE], plays)

    def _last_merit(self, rows: Words, cell: int) -> Reals:
        """Of the move, made at this cell, that led to each position."""
        numbers, moves = rows[:, MOVE], self.problem.rules.moves
        if moves["least"].max() < 2:
            return self._merits[numbers]
        stock, least = rows[np.arange(len(rows)), moves["stock_word"][numbers]], moves["least"][numbers]
        used = stock >> moves["stock_shift"][numbers] & moves["stock_mask"][numbers]
        lead = (used - 1) / np.maximum(least, 1) - cell / self.problem.scan.end
        return np.asarray(self._merits[numbers] - self.taste.balance * lead * (least > 1))

    def _rate(self, rows: Words, features: Words, merits: Reals) -> Reals:
        """Room is good. Cells that are closed though no move has decided them count against it."""
        taste, planes = self.taste, self.problem.layout.planes
        ratings = rows[:, ROOM] + merits - (features[:, FILLED] + taste.edges * features[:, EDGES]) / planes
        ratings -= taste.regions * features[:, REGIONS]
        if self.dead_cells:
            ratings -= taste.score * self.dead_cells.count(rows)
        if self.problem.facts["is_scored"]:
            ratings += taste.score / self._usual_gain * self._expected_score(rows)
        return np.asarray(ratings + taste.noise * self.random.random(len(rows)))

    def _expected_score(self, rows: Words) -> Reals:
        cells, stock = rows[:, CELL_HOPE] >> PRICE_BITS, rows[:, STOCK_HOPE]
        expected = np.minimum(self.taste.cell_hope * cells, self.taste.stock_hope * stock)
        return np.asarray(rows[:, SCORE] + rows[:, HOPE] - np.minimum(cells, stock) + expected)

    def _best(self, crowd: Crowd) -> Crowd:
        """Of the positions with one key only the best score goes on, unless they are layouts."""
        cell = crowd.rows[0, CELL]
        if cell == self.problem.scan.end:
            return crowd.take(np.argsort(-crowd.rows[:, SCORE], kind="stable")[: self.width])
        size, by_key = len(crowd.rows), np.argsort(crowd.hashes)
        firsts = np.flatnonzero(np.diff(crowd.hashes[by_key], prepend=-1))
        chosen = np.minimum.reduceat(by_key - size * crowd.rows[by_key, SCORE], firsts) % size
        if len(chosen) > self.width:
            lowest = np.partition(crowd.ratings[chosen], -self.width)[-self.width]
            self.is_whole, self._lowest_ratings[cell] = False, lowest
            chosen = chosen[crowd.ratings[chosen] >= lowest]
        return crowd.take(np.sort(chosen))
