"""The linear program: each letter takes a mix of pairs of places, within the cuts and the splits."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import Any, NamedTuple

import highspy
import numpy as np

from gridproof.pipeline.engines.dual.cuts import LEAST_VIOLATION, Cut
from gridproof.pipeline.engines.dual.pairs import Pair, PairFinder
from gridproof.pipeline.engines.dual.places import Places, Reals
from gridproof.pipeline.engines.dual.splits import Limit

INFINITY = highspy.kHighsInf
NEGLIGIBLE = 1e-7
MOST_PAIRS, PAIRS_AFTER_PRUNING = 1500, 900
MOST_IDLE_SOLVES = 12
LOSS_FACTOR = 20.0


class Solution(NamedTuple):
    value: float
    usage: Reals  # for each orbit, how many pieces lie in it
    prices: Mapping[Cut | Limit, float]
    floors: Sequence[float]  # for each letter, the most that a pair earns at these prices


def new_solver() -> Any:
    solver = highspy.Highs()
    for option, value in {"output_flag": False, "threads": 1, "presolve": "off"}.items():
        solver.setOptionValue(option, value)
    return solver


class Master:
    """Rows: the letters, then `rows`, each an upper limit. Columns: one stand-in, then `pairs`.

    The stand-in serves every letter and keeps every limit, at a heavy loss, so there is always a solution.
    """

    def __init__(self, places: Places) -> None:
        self.places, self.solver = places, new_solver()
        self.finders = [PairFinder(places, letter) for letter in range(len(places.letters))]
        self.letters, self.orbits = len(self.finders), len(places.leaders)
        self.rows: list[Cut | Limit] = []
        self.shares = np.zeros((0, self.orbits))  # what a piece of each orbit takes of each row
        self.idle = np.zeros(0, np.int64)  # solves since each row last had a price
        self.pairs = np.zeros((0, 2), np.int64)
        self._shelved: dict[Cut | Limit, Reals] = {}
        self._known: dict[Pair, None] = {}
        self.limits: Sequence[Limit] = ()
        ones, loss = np.ones(self.letters), LOSS_FACTOR * (1 + sum(finder.most**2 for finder in self.finders))
        self.solver.addRows(self.letters, ones, ones, 0, [], [], [])
        self.solver.addCol(loss, 0, INFINITY, self.letters, np.arange(self.letters), ones)

    def add(self, rows: Iterable[Cut | Limit]) -> None:
        present = set(self.rows)
        new = [row for row in dict.fromkeys(rows) if row not in present]
        shares = [self._shelved.pop(row) if row in self._shelved else row.row(self.places) for row in new]
        for row, share in zip(new, shares, strict=True):
            entries = np.r_[min(0, row.ceiling), share[self.pairs].sum(axis=1)]
            columns = np.flatnonzero(entries)
            self.solver.addRow(-INFINITY, row.ceiling, len(columns), columns, entries[columns])
        if new:
            self.rows += new
            self.shares = np.vstack([self.shares, *shares])
            self.idle = np.r_[self.idle, np.zeros(len(new), np.int64)]

    def restrict(self, limits: Sequence[Limit]) -> None:
        """Put exactly these limits in force."""
        self.add(limits)
        for limit in {*self.limits, *limits}:
            ceiling = limit.ceiling if limit in limits else INFINITY
            self.solver.changeRowBounds(self.letters + self.rows.index(limit), -INFINITY, ceiling)
        self.limits = limits

    def estimate(self) -> float:
        """The value with the pairs at hand, which is no bound."""
        self.solver.run()
        return -float(self.solver.getObjectiveValue())

    def solve(self) -> Solution:
        """Bring in pairs until none would gain at the current prices, and shelved cuts until all hold."""
        while True:
            value, result = self.estimate(), self.solver.getSolution()
            duals = -np.array(result.row_dual)
            floors, prices = duals[: self.letters], np.maximum(duals[self.letters :], 0)
            amounts = np.repeat(result.col_value[1:], 2)
            usage = np.bincount(self.pairs.ravel(), amounts, self.orbits).astype(float)
            if not self._find_pairs(prices, floors) and not self._restore_cuts(usage):
                break
        priced = {self.rows[row]: float(prices[row]) for row in np.flatnonzero(prices > NEGLIGIBLE)}
        self.idle = np.where(prices > NEGLIGIBLE, 0, self.idle + 1)
        self._prune(np.array(result.col_dual)[1:])
        return Solution(value, np.where(usage > NEGLIGIBLE, usage, 0), priced, floors.tolist())

    def _find_pairs(self, prices: Reals, floors: Reals) -> bool:
        costs = np.einsum("r,ro->o", prices, self.shares)[self.places.orbit]
        letters = list(zip(self.finders, floors, strict=True))
        if self._add_pairs([pair for finder, floor in letters for pair in finder.improving(costs, floor)]):
            return True
        return sum(finder.widen(costs, floor) for finder, floor in letters) > 0

    def _restore_cuts(self, usage: Reals) -> bool:
        used = np.flatnonzero(usage)
        broken = [cut for cut, share in self._shelved.items() if share[used] @ usage[used] > LEAST_VIOLATION]
        self.add(broken)
        return bool(broken)

    def _add_pairs(self, pairs: Sequence[Pair]) -> bool:
        """A pair that is in already only looks gainful through rounding."""
        pairs = [pair for pair in dict.fromkeys(pairs) if pair not in self._known]
        self._known.update(dict.fromkeys(pairs))
        for letter, first, second, value in pairs:
            entries = np.r_[np.arange(self.letters) == letter, self.shares[:, first] + self.shares[:, second]]
            rows = np.flatnonzero(entries)
            self.solver.addCol(-value, 0, INFINITY, len(rows), rows, entries[rows])
        if pairs:
            self.pairs = np.vstack([self.pairs, [(pair.first, pair.second) for pair in pairs]])
        return bool(pairs)

    def _prune(self, reduced_costs: Reals) -> None:
        """A small program solves faster, and whatever is missed comes back."""
        if len(self.pairs) > MOST_PAIRS:
            is_kept = reduced_costs <= max(NEGLIGIBLE, np.sort(reduced_costs)[PAIRS_AFTER_PRUNING])
            self.solver.deleteCols(np.count_nonzero(~is_kept), 1 + np.flatnonzero(~is_kept))
            self.pairs, self._known = self.pairs[is_kept], dict.fromkeys(compress(self._known, is_kept))
        is_kept = (self.idle <= MOST_IDLE_SOLVES) | np.array([row in self.limits for row in self.rows], bool)
        if not is_kept.all():
            self.solver.deleteRows(np.count_nonzero(~is_kept), self.letters + np.flatnonzero(~is_kept))
            for number in np.flatnonzero(~is_kept):
                if isinstance(self.rows[number], Cut):
                    self._shelved[self.rows[number]] = self.shares[number].copy()
            self.rows = list(compress(self.rows, is_kept))
            self.shares, self.idle = self.shares[is_kept], self.idle[is_kept]
