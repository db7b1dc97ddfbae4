"""How far the second program has got with one claim, and the verdict that follows."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.instance import digest
from gridproof.pipeline.verify import check

CONFIRMED, CONTRADICTED, UNCHECKED = "confirmed", "contradicted", "unchecked"
CONFIRMATION_FILE = "confirmation.json"
PROGRESS_FOLDER = "second-program"


class Tally(NamedTuple):
    """Of one finished part. Only a count fills in the last two."""

    positions: int
    milliseconds: int
    count: int  # type: ignore[assignment]
    count_distinct: int


@dataclass(frozen=True)
class Confirmation:
    """`answer` is the first that the search met. Unless the claim is a count, it speaks against the claim."""

    question: Mapping[str, Any]
    claim: Mapping[str, Any]
    plan: str = ""
    parts: int = 0
    finished: Mapping[int, Tally] = field(default_factory=dict)
    answer: Answer | None = None
    obstacle: str | None = None  # why the search could not be made

    @property
    def total(self) -> Tally:
        return Tally(*map(sum, zip(Tally(0, 0, 0, 0), *self.finished.values(), strict=True)))

    @property
    def verdict(self) -> str:
        return self._judgement()[0]

    @property
    def message(self) -> str:
        return self._judgement()[1]

    @property
    def is_over(self) -> bool:
        has_refutation = self.answer is not None and "count" not in self.claim
        return has_refutation or self.obstacle is not None or len(self.finished) == self.parts

    def _judgement(self) -> tuple[str, str]:
        if self.obstacle is not None:
            return UNCHECKED, f"not repeated by the second program: {self.obstacle}"
        if self.answer is not None:
            is_valid, value, errors = check(self.question, self.answer)
            if not is_valid:
                return UNCHECKED, f"the second program met an answer that the verifier rejects: {errors[0]}"
            if "count" not in self.claim:
                with_value = "" if value is None else f" of value {value}"
                return CONTRADICTED, f"a second program found a legal answer{with_value}, against the claim"
        if not self.is_over:
            return (
                UNCHECKED,
                f"the second program has finished {len(self.finished)} of its {self.parts} parts",
            )
        found = {key: self.total._asdict().get(key, figure) for key, figure in self.claim.items()}
        if found != self.claim:
            return (
                CONTRADICTED,
                f"a second program found that {_in_words(found)}, not that {_in_words(self.claim)}",
            )
        return CONFIRMED, f"confirmed by a second program: {_in_words(self.claim)}"

    def joined(self, other: "Confirmation") -> "Confirmation":
        """With the other's finished parts, if they are parts of the same search."""
        if (other.question, other.claim, other.plan) != (self.question, self.claim, self.plan):
            return self
        return replace(self, finished={**other.finished, **self.finished}, answer=self.answer or other.answer)

    def describe(self) -> dict[str, Any]:
        """The tallies are stored as columns, to keep the file short."""
        numbers = sorted(self.finished)
        columns = {
            name: [getattr(self.finished[number], name) for number in numbers] for name in Tally._fields
        }
        return {
            "verdict": self.verdict,
            "message": self.message,
            "puzzle_hash": digest(self.question),
            "question": self.question,
            "claim": self.claim,
            "answer": self.answer,
            "positions": self.total.positions,
            "processor_seconds": self.total.milliseconds / 1000,
            "parts": self.parts,
            "parts_done": len(numbers),
            "plan": self.plan,
            "obstacle": self.obstacle,
            "finished": {"part": numbers, **columns},
        }


def read_confirmation(stored: Mapping[str, Any] | None) -> Confirmation | None:
    """None if the data is damaged. The verdict is not read, but worked out again."""
    match stored:
        case {
            "question": dict(question),
            "claim": dict(claim),
            "plan": str(plan),
            "parts": int(parts),
            "finished": dict(columns),
            "answer": dict() | None as answer,
            "obstacle": str() | None as obstacle,
        }:
            try:
                rows = zip(*(map(int, columns[name]) for name in ("part", *Tally._fields)), strict=True)
                finished = {number: Tally(*tally) for number, *tally in rows if 0 <= number < parts}
            except (KeyError, TypeError, ValueError):
                return None
            return Confirmation(question, claim, plan, parts, finished, answer, obstacle)
    return None


def _in_words(claim: Mapping[str, Any]) -> str:
    if "count" in claim:
        distinct = f", or {claim['count_distinct']:,} up to symmetry" if "count_distinct" in claim else ""
        return f"the count is {claim['count']:,}{distinct}"
    if "lower" in claim:
        return f"no answer has a value below {claim['lower']}"
    return f"no answer has a value above {claim['upper']}" if "upper" in claim else "there is no answer"
