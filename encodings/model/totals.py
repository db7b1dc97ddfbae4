"""Clauses for "this total is at least so much"."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence, Set
from itertools import accumulate, chain
from typing import Any

import pindakaas  # type: ignore[import-untyped]

from gridproof.encodings.model.constraints import FALSE, TRUE, Model, Rung, Total

LARGEST_DIAGRAM = 600_000


class Thresholds:
    """Literals for "this run of ladders gives at least so much", each defined by the two parts of its run.

    A count is halved, which makes a totalizer. A weighted sum has too many partial sums for that, so its
    ladders are taken off one by one, which makes a decision diagram. Either grows on demand, and a tighter
    amount reuses what is there. `facts` are literals that are known to be true.
    """

    def __init__(self, model: Model, total: Total, facts: Set[int]) -> None:
        self.model = model
        self.certain = sum(weight for weight, literal in total.rungs if literal in facts)
        open_rungs = (
            [rung for rung in ladder if rung.literal not in facts and -rung.literal not in facts]
            for ladder in total.ladders
        )
        self.ladders: list[list[Rung]] = list(filter(None, open_rungs))
        self._sums = [
            list(accumulate((rung.weight for rung in ladder), initial=0)) for ladder in self.ladders
        ]
        self._most_before = list(accumulate((sums[-1] for sums in self._sums), initial=0))
        self._is_count = all(rung.weight == 1 for rung in chain(*self.ladders))
        self._nodes: dict[tuple[int, int, int], int] = {}
        self._undefined: list[tuple[int, int, int]] = []

    def require(self, amount: int, unless: int) -> Iterator[Sequence[int]]:
        needed = amount - self.certain
        width = min(needed, self._most_before[-1] - needed)
        if width * sum(map(len, self.ladders)) > LARGEST_DIAGRAM:
            yield from self._adder(needed, unless)
            return
        yield unless, self._node(0, len(self.ladders), needed)
        while self._undefined:
            yield from self._define(*self._undefined.pop())

    def _most(self, start: int, stop: int) -> int:
        return self._most_before[stop] - self._most_before[start]

    def _node(self, start: int, stop: int, needed: int) -> int:
        """A literal which implies that the ladders from `start` to before `stop` give at least `needed`."""
        if (node := self._nodes.get((start, stop, needed))) is not None:
            return node
        if needed <= 0:
            node = TRUE
        elif needed > self._most(start, stop):
            node = FALSE
        elif stop - start == 1:
            node = self.ladders[start][bisect_left(self._sums[start], needed) - 1].literal
        else:
            node = self.model.variable("sum", "a part of a total reaches an amount")
            self._undefined.append((start, stop, needed))
        self._nodes[start, stop, needed] = node
        return node

    def _define(self, start: int, stop: int, needed: int) -> Iterator[Sequence[int]]:
        """Whatever the first part may give: it gives more, or the second part makes up the rest."""
        node, middle = self._nodes[start, stop, needed], (start + stop) // 2 if self._is_count else start + 1
        too_little = max(0, needed - self._most(middle, stop) - 1)
        counts = range(too_little, min(needed, self._most(start, middle) + 1))
        for first in counts if self._is_count else self._sums[start]:
            yield -node, self._node(start, middle, first + 1), self._node(middle, stop, needed - first)

    def _adder(self, needed: int, unless: int) -> Iterator[Sequence[int]]:
        """Binary addition propagates less than a diagram, and stays small whatever the amount."""
        adder, top = pindakaas.CNF(), self.model.size
        adder.new_vars(top)
        total: Any = 0
        for weight, literal in chain(*self.ladders):
            total += weight * pindakaas.Lit.from_raw(literal)
        adder.add_encoding(total >= needed, pindakaas.Encoder.ADDER)
        self.model.variables("digit", "a binary digit of a total is 1", range(top, len(adder.variables())))
        for clause in adder.clauses():
            yield unless, *map(int, clause)
