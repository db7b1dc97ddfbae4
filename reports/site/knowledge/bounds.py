"""The tightest bounds that the facts of a family give for one of its puzzles, each with its chain."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gridproof.encodings.packing.objectives import PIECES, R
from gridproof.encodings.puzzle import MAXIMISE, Puzzle
from gridproof.pipeline.instance import digest
from gridproof.pipeline.results.evidence import KINDS_WEAKEST_FIRST
from gridproof.reports.site.knowledge.facts import CLAIMS, TALLY, UNCERTIFIED, Fact, Source
from gridproof.reports.site.knowledge.rules import is_within, r_span, rules_of, with_any_r

STRENGTHS = (TALLY, UNCERTIFIED, *KINDS_WEAKEST_FIRST)
SAME_ON_EVERY_BOARD = (R, PIECES)
UPWARDS, DOWNWARDS = 1, -1

Span = tuple[float, float]


class Bound(NamedTuple):
    value: int
    chain: list[Fact]


class Bounds:
    def __init__(self, puzzle: Puzzle, facts: Sequence[Fact]) -> None:
        self.puzzle, self.facts = puzzle, facts
        self.rules, self.hash = rules_of(puzzle), digest(puzzle.describe())

    def refutation(self) -> list[Fact]:
        """Empty unless there is no answer. A puzzle without twins is one whose r is not limited."""
        least_left, chain = self._cut_r(UPWARDS)
        if least_left is None:
            return chain
        return [Fact(self.puzzle, Source("counting"), "trivial", "none")] if self.puzzle.obstacle() else []

    def of_count(self, witness: Fact | None) -> tuple[Bound | None, Bound | None]:
        counts = [fact for fact in self.facts if fact.puzzle.criterion.counts]
        narrower = (fact for fact in counts if fact.says == "lower" and is_within(fact.rules, self.rules))
        wider = (fact for fact in counts if fact.says == "upper" and is_within(self.rules, fact.rules))
        lower = self._tightest(narrower, UPWARDS) or (Bound(1, [witness]) if witness else None)
        return lower, self._tightest(wider, DOWNWARDS)

    def of_value(self, witness: Fact | None) -> tuple[Bound | None, Bound | None]:
        criterion = self.puzzle.criterion
        direction = DOWNWARDS if criterion.sense == MAXIMISE else UPWARDS
        limit = self._tightest(filter(self._bounds_the_value, self.facts), direction)
        if criterion.measure == R:
            first_left, chain = self._cut_r(direction)
            if chain and first_left is not None:
                limit = Bound(int(first_left), chain)
        reached = Bound(witness.value, [witness]) if witness and witness.value is not None else None
        return (reached, limit) if criterion.sense == MAXIMISE else (limit, reached)

    def _bounds_the_value(self, fact: Fact) -> bool:
        criterion = self.puzzle.criterion
        if fact.says == "none" or fact.puzzle.criterion != criterion:
            return False
        is_same_board = fact.rules.get("board") == self.rules.get("board")
        is_same_value = is_same_board or criterion.measure in SAME_ON_EVERY_BOARD
        return is_same_value and is_within(self.rules, fact.rules)

    def _cut_r(self, direction: int) -> tuple[float | None, list[Fact]]:
        """Going that way, the first r that is not ruled out, if any, and what rules out those before."""
        first, last = _along(r_span(self.rules), direction)
        rules = with_any_r(self.rules)
        gaps = {
            fact: _along(gap, direction)
            for fact in self.facts
            if (gap := _r_ruled_out(fact)) and is_within(rules, with_any_r(fact.rules))
        }
        chain: list[Fact] = []
        while reach := {fact: min(end, last) for fact, (start, end) in gaps.items() if start <= first <= end}:
            furthest = max(reach.values())
            chain += self._shortest_chain(fact for fact in reach if reach[fact] == furthest)
            if furthest == last:
                return None, chain
            first = furthest + 1
        return direction * first, chain

    def _tightest(self, facts: Iterable[Fact], direction: int) -> Bound | None:
        by_value = defaultdict(list)
        for fact in facts:
            by_value[fact.value or 0].append(fact)
        if not by_value:
            return None
        value = max(by_value, key=lambda value: direction * value)
        return Bound(value, self._shortest_chain(by_value[value]))

    def _shortest_chain(self, equally_tight: Iterable[Fact]) -> list[Fact]:
        """Those about one puzzle: this one if it can be, but never a mere claim before real evidence."""
        by_puzzle = defaultdict(list)
        for fact in sorted(equally_tight, key=lambda fact: -STRENGTHS.index(fact.evidence)):
            by_puzzle[fact.puzzle_hash].append(fact)

        def merit(facts: list[Fact]) -> tuple[bool, bool, int, int]:
            strongest = facts[0]
            is_own = strongest.puzzle_hash == self.hash
            return strongest.evidence not in CLAIMS, is_own, STRENGTHS.index(strongest.evidence), len(facts)

        return max(by_puzzle.values(), key=merit)


def _r_ruled_out(fact: Fact) -> Span | None:
    """The values of r that no answer has, among those that would be legal but for the limits on r."""
    least, most = r_span(fact.rules)
    if fact.says == "none":
        return least, most
    if fact.puzzle.criterion.measure != R or fact.value is None:
        return None
    return (least, min(most, fact.value - 1)) if fact.says == "lower" else (max(least, fact.value + 1), most)


def _along(span: Span, direction: int) -> Span:
    """Negated for the way down, so that one loop serves both ways."""
    return span if direction == UPWARDS else (-span[1], -span[0])
