"""One status and one range for each question, by these rules and no others.

1. An answer to any puzzle of the family is an answer here if the verifier accepts it here.
2. What a wider puzzle lacks, a narrower one lacks too: any answer, one beyond a bound, or more than a count.
3. A narrower puzzle's answers are among a wider one's, so its count is a lower bound there.
4. Values of r that wider puzzles rule out are cut from both ends of the range of r.

A source whose bound is contradicted is overruled: none of its bounds is used for any question.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gridproof.encodings.puzzle import Puzzle
from gridproof.pipeline.instance import digest
from gridproof.reports.site.knowledge.bounds import Bound, Bounds
from gridproof.reports.site.knowledge.facts import CLAIMS, Fact, Source
from gridproof.reports.site.knowledge.rules import family_of, is_within, rules_of
from gridproof.reports.site.knowledge.witnesses import best_answer


class Known(NamedTuple):
    """`witness` is the best answer. `refutation` is the chain that shows that there is none."""

    witness: Fact | None = None
    lower: Bound | None = None
    upper: Bound | None = None
    refutation: Sequence[Fact] = ()
    is_settled: bool = False
    is_hidden: bool = False

    @property
    def state(self) -> str:
        if self.is_hidden:
            return "hidden"
        return "impossible" if self.refutation else "settled" if self.is_settled else "open"

    @property
    def value(self) -> int | None:
        return self.witness.value if self.witness else None

    @property
    def chain(self) -> list[Fact]:
        """Every fact that the state and the range rest on."""
        bounds = [fact for bound in (self.lower, self.upper) if bound for fact in bound.chain]
        witness = [self.witness] if self.witness else []
        return [*witness, *(fact for fact in bounds if fact.says != "answer"), *self.refutation]

    @property
    def is_claimed(self) -> bool:
        """Some step rests on nothing but a run's word: a solver's, or that it once had a certificate."""
        claimed = {(fact.puzzle_hash, fact.says) for fact in self.chain if fact.evidence in CLAIMS}
        shown = {(fact.puzzle_hash, fact.says) for fact in self.chain if fact.evidence not in CLAIMS}
        return not claimed <= shown

    @property
    def is_proved(self) -> bool:
        return self.is_settled and not self.is_claimed


class Knowledge:
    """`overruled` has, for each source that is not believed, the source that contradicts it."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self._answers: dict[str, list[Fact]] = defaultdict(list)
        self._bounds: dict[str, list[Fact]] = defaultdict(list)
        self._witnesses: dict[str, Fact | None] = {}
        for fact in facts:
            (self._answers if fact.says == "answer" else self._bounds)[family_of(fact.rules)].append(fact)
        self.overruled = dict(pair for family in self._bounds.values() for pair in self._conflicts(family))

    def about(self, puzzle: Puzzle) -> Known:
        relatives = self._bounds.get(family_of(rules_of(puzzle)), [])
        bounds = Bounds(puzzle, [fact for fact in relatives if fact.source not in self.overruled])
        witness, criterion = self._witness(puzzle), puzzle.criterion
        if witness is None and (refutation := bounds.refutation()):
            return Known(refutation=refutation)
        if criterion.takes_any_answer:
            return Known(witness, is_settled=witness is not None)
        lower, upper = bounds.of_count(witness) if criterion.counts else bounds.of_value(witness)
        return Known(witness, lower, upper, is_settled=bool(lower and upper and lower.value == upper.value))

    def _witness(self, puzzle: Puzzle) -> Fact | None:
        key = digest(puzzle.describe())
        if key not in self._witnesses:
            self._witnesses[key] = best_answer(puzzle, self._answers.get(family_of(rules_of(puzzle)), []))
        return self._witnesses[key]

    def _conflicts(self, family: Sequence[Fact]) -> Iterator[tuple[Source, Source]]:
        """A verified answer wins over a bound. Of two counts that disagree, neither is believed."""
        counted = [fact for fact in family if fact.puzzle.criterion.counts and fact.says == "lower"]
        for fact in family:
            witness = self._witness(fact.puzzle)
            if witness and _is_beaten(fact, witness):
                yield fact.source, witness.source
                continue
            for count in counted:
                if _is_outnumbered(fact, count) or _differ_up_to_symmetry(fact, count):
                    yield from ((fact.source, count.source), (count.source, fact.source))


def _is_beaten(bound: Fact, witness: Fact) -> bool:
    sense = bound.puzzle.criterion.sense
    return bound.says == "none" or sense * (witness.value or 0) > sense * (bound.value or 0)


def _differ_up_to_symmetry(one: Fact, other: Fact) -> bool:
    are_both_known = one.distinct is not None and other.distinct is not None
    return are_both_known and one.puzzle_hash == other.puzzle_hash and one.distinct != other.distinct


def _is_outnumbered(bound: Fact, count: Fact) -> bool:
    limits_count = bound.says == "none" or (bound.says == "upper" and bound.puzzle.criterion.counts)
    return limits_count and (bound.value or 0) < (count.value or 0) and is_within(count.rules, bound.rules)
