"""Single statements about a puzzle, each with where it comes from and what it rests on."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from gridproof.encodings.puzzle import Answer, Puzzle
from gridproof.pipeline.instance import digest
from gridproof.pipeline.results.evidence import CERTIFIED, is_claim
from gridproof.pipeline.results.fields import answer_in
from gridproof.pipeline.verify import check
from gridproof.reports.site.knowledge.rules import Rules, rules_of

# Two kinds of evidence besides those that a result names.
TALLY = "tally"  # answers that a search counted and did not all keep
UNCERTIFIED = "uncertified"  # a certificate that is gone, or whose formula cannot be rebuilt
CLAIMS = (UNCERTIFIED, "solver-claim")
WITHOUT_CERTIFICATE = (*CLAIMS, "exhaustive")
CONFIRMERS = ("second", "sat-proof")  # the origins of what repeated a claim


class Source(NamedTuple):
    """`name` is that of the run or the record, or of the instance that the second program searched."""

    origin: Literal["run", "kept", "record", "second", "sat-proof", "counting"]
    name: str = ""
    date: str | None = None


@dataclass(frozen=True, eq=False)
class Fact:
    """`says` is one of:

    - `answer`: `answer` is legal, and is worth `value`;
    - `none`: there is no answer;
    - `lower` or `upper`: `value` is such a bound on the best value, or on the count.
    """

    puzzle: Puzzle
    source: Source
    evidence: str
    says: str
    value: int | None = None
    answer: Answer | None = None
    distinct: int | None = None  # of a finished count: the answers up to symmetry

    @cached_property
    def rules(self) -> Rules:
        return rules_of(self.puzzle)

    @cached_property
    def puzzle_hash(self) -> str:
        return digest(self.puzzle.describe())


def answers_in(puzzle: Puzzle, holders: Iterable[Mapping[str, Any]], source: Source) -> Iterator[Fact]:
    """The legal answers among results, records and the like, each with the value that the verifier finds."""
    question = puzzle.describe()
    for answer in filter(None, map(answer_in, holders)):
        verdict = check(question, answer)
        if verdict.valid:
            yield Fact(puzzle, source, "witness", "answer", verdict.value, puzzle.canonical(answer))


def bounds_in_result(puzzle: Puzzle, result: Mapping[str, Any], source: Source) -> Iterator[Fact]:
    """What an audited result says besides its answers."""
    criterion = puzzle.criterion
    side = criterion.bound_side
    if evidence := (result.get("evidence") or {}).get(side):
        claim = {
            "infeasible": result["status"] == "infeasible",
            "count": result.get("count"),
            "count_distinct": result.get("count_distinct"),
            side: result.get(side) if criterion.sense else None,
        }
        kind = UNCERTIFIED if evidence["kind"] in CERTIFIED and is_claim(evidence) else evidence["kind"]
        yield from bounds_in_claim(puzzle, claim, source, kind)
    if criterion.counts and result.get("count") is None and (result.get("found") or 0) > 1:
        are_all_held = result["found"] <= len(result.get("answers", ()))
        yield Fact(puzzle, source, "witness" if are_all_held else TALLY, "lower", result["found"])


def bounds_in_claim(
    puzzle: Puzzle, claim: Mapping[str, Any], source: Source, evidence: str
) -> Iterator[Fact]:
    """A claim has `infeasible`, a `count`, or a `lower` or `upper` bound. A count is both bounds."""
    if claim.get("infeasible") or claim.get("count") == 0:
        yield Fact(puzzle, source, evidence, "none")
        return
    for side in ("lower", "upper"):
        if (value := claim.get("count") or claim.get(side)) is not None:
            yield Fact(puzzle, source, evidence, side, value, None, claim.get("count_distinct"))
