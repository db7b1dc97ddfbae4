"""Clauses for "this total is at least so much"."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from typing import Any

import pindakaas  # type: ignore[import-untyped]

from gridproof.encodings.model.constraints import FALSE, TRUE, Model, Rung, Total

LARGEST_DIAGRAM = 600_000


class Thresholds:
    """A decision diagram over the ladders. It grows on demand, so a tighter amount reuses what is there."""

    def __init__(self, model: Model, total: Total) -> None:
        self.model = model
        self.certain = sum(weight for weight, literal in total.rungs if literal == TRUE)
        open_rungs = ([rung for rung in ladder if abs(rung.literal) != TRUE] for ladder in total.ladders)
        self.ladders: list[list[Rung]] = list(filter(None, open_rungs))
        heights = [sum(rung.weight for rung in ladder) for ladder in self.ladders]
        self.most_from = list(accumulate(reversed(heights), initial=0))[::-1]
        self._nodes: dict[tuple[int, int], int] = {}
        self._undefined: list[tuple[int, int]] = []

    def require(self, amount: int, unless: int) -> Iterator[Sequence[int]]:
        needed = amount - self.certain
        width = min(needed, self.most_from[0] - needed)
        if width * sum(map(len, self.ladders)) > LARGEST_DIAGRAM:
            yield from self._adder(needed, unless)
            return
        yield unless, self._node(0, needed)
        while self._undefined:
            yield from self._define(*self._undefined.pop())

    def _node(self, index: int, needed: int) -> int:
        """A literal which implies that the ladders from `index` on give at least `needed`."""
        if needed <= 0:
            return TRUE
        if needed > self.most_from[index]:
            return FALSE
        if (index, needed) not in self._nodes:
            self._nodes[index, needed] = self.model.variable("sum", "the rest of a total reaches an amount")
            self._undefined.append((index, needed))
        return self._nodes[index, needed]

    def _define(self, index: int, needed: int) -> Iterator[Sequence[int]]:
        node = self._nodes[index, needed]
        for weight, literal in self.ladders[index]:
            yield -node, literal, self._node(index + 1, needed)
            needed -= weight
        yield -node, self._node(index + 1, needed)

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
