"""The tree of cases. Its bound is that of its worst leaf, which is the one to work on."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gridproof.pipeline.engines.dual.master import Master, Solution
from gridproof.pipeline.engines.dual.places import Places, Reals
from gridproof.pipeline.engines.dual.splits import Census, Limit, censuses

TRIALS = 6
LEAST_FRACTION = 0.01
LEAST_DROP, MOST_DROP = 0.02, 10.0


@dataclass(eq=False)
class Case:
    limits: tuple[Limit, ...]
    solution: Solution
    halves: tuple["Case", ...] = ()  # few, then many

    def leaves(self) -> Iterator["Case"]:
        if not self.halves:
            yield self
        for half in self.halves:
            yield from half.leaves()

    def worst_leaf(self) -> "Case":
        return max(self.leaves(), key=lambda leaf: leaf.solution.value)


class Brancher:
    """Tries a few splits on the program, chosen by how well they did before, and takes the best."""

    def __init__(self, places: Places, master: Master) -> None:
        self.places, self.master = places, master
        self.censuses = censuses(places)
        self.drops = np.full((len(self.censuses), 2), np.nan)  # of the value, per piece moved down and up

    def split(self, case: Case) -> bool:
        """False if every census is a whole number already."""
        counts = self._counts(case.solution.usage)
        moves = np.stack([counts % 1, 1 - counts % 1], axis=1)
        hopes = np.maximum(np.nan_to_num(self.drops, nan=self._hope_of_untried()) * moves, LEAST_DROP).prod(
            axis=1
        )
        open_ones = [n for n in np.argsort(-hopes, kind="stable") if moves[n].min() > LEAST_FRACTION]
        if not open_ones:
            return False
        self.master.add(case.solution.prices)
        self.master.restrict(case.limits)
        value = self.master.solve().value
        scores = {}
        for number in open_ones[:TRIALS]:
            halves = _halves(case, self.censuses[number], counts[number])
            drops = np.clip([value - self._estimate(limits) for limits in halves], LEAST_DROP, MOST_DROP)
            self.drops[number] = np.nanmean([self.drops[number], drops / moves[number]], axis=0)
            scores[number] = drops.prod()
        best = max(scores, key=scores.__getitem__)
        case.halves = tuple(map(self._solved, _halves(case, self.censuses[best], counts[best])))
        return True

    def _hope_of_untried(self) -> float:
        known = self.drops[~np.isnan(self.drops)]
        return float(np.quantile(known, 0.8)) if len(known) else 1.0

    def _counts(self, usage: Reals) -> Reals:
        places, orbits = self.places, np.flatnonzero(usage)
        used = [
            (
                places.letters[places.letter[n]],
                set(zip(places.xs[n].tolist(), places.ys[n].tolist(), strict=True)),
                amount,
            )
            for n, amount in zip(places.leaders[orbits], usage[orbits].tolist(), strict=True)
        ]
        return np.array(
            [
                sum(
                    amount
                    for letter, cells, amount in used
                    if letter in c.letters and not c.region.isdisjoint(cells)
                )
                for c in self.censuses
            ]
        )

    def _estimate(self, limits: tuple[Limit, ...]) -> float:
        self.master.restrict(limits)
        return self.master.estimate()

    def _solved(self, limits: tuple[Limit, ...]) -> Case:
        self.master.restrict(limits)
        return Case(limits, self.master.solve())


def _halves(case: Case, census: Census, count: float) -> list[tuple[Limit, ...]]:
    return [(*case.limits, Limit(census, int(count), is_above)) for is_above in (False, True)]
