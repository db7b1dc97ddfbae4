"""How far the repetition of one claim has got, and the verdict that follows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.instance import Instance, digest
from gridproof.pipeline.results.evidence import is_claim
from gridproof.pipeline.second.contract import MOST_ANSWERS, Claim, beats
from gridproof.pipeline.verify import check

CONFIRMED, CONTRADICTED, UNCHECKED = "confirmed", "contradicted", "unchecked"
SECOND_PROGRAM, PROOF = "second-program", "sat-proof"
WHO = {SECOND_PROGRAM: "a second program", PROOF: "a checked SAT proof"}
CONFIRMATION_FILE = "confirmation.json"
PROGRESS_FOLDER = "second-program"


def claim_of(instance: Instance, result: Mapping[str, Any]) -> Claim | None:
    """What an audited result says on the word of its run alone, if anything."""
    criterion = instance.puzzle.criterion
    side = criterion.bound_side
    if not is_claim((result.get("evidence") or {}).get(side)):
        return None
    if result.get("status") == "infeasible":
        return {"infeasible": True}
    keys = ("count", "count_distinct") if criterion.counts else (side,)
    return {key: result[key] for key in keys if result.get(key) is not None} or None


class Tally(NamedTuple):
    """Of one finished part. Only a count fills in the last two."""

    positions: int
    milliseconds: int
    count: int  # type: ignore[assignment]
    count_distinct: int


@dataclass(frozen=True)
class Confirmation:
    """`answers` are the first that the search met. Unless the claim is a count, they speak against it."""

    question: Mapping[str, Any]
    claim: Mapping[str, Any]
    plan: str = ""
    parts: int = 0
    finished: Mapping[int, Tally] = field(default_factory=dict)
    answers: Sequence[Answer] = ()
    obstacle: str | None = None  # why the search could not be made
    by: str = SECOND_PROGRAM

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
        has_refutation = bool(self.answers) and "count" not in self.claim
        return has_refutation or self.obstacle is not None or len(self.finished) == self.parts

    def _judgement(self) -> tuple[str, str]:
        if self.obstacle is not None:
            return UNCHECKED, f"the claim could not be repeated: {self.obstacle}"
        finder = "the SAT solver" if self.by == PROOF else WHO[self.by]
        for answer in self.answers:
            is_valid, value, errors = check(self.question, answer)
            if not is_valid:
                return UNCHECKED, f"{finder} met an answer that the verifier rejects: {errors[0]}"
            if "count" not in self.claim:
                with_value = "" if value is None else f" of value {value}"
                return CONTRADICTED, f"{finder} found a legal answer{with_value}, against the claim"
        if not self.is_over:
            return (
                UNCHECKED,
                f"the second program has finished {len(self.finished)} of its {self.parts} parts",
            )
        total = self.total._asdict()
        found = {key: total.get(key, figure) for key, figure in self.claim.items()}
        if "infeasible" in self.claim and self.total.count:
            found = {"count": self.total.count}
        if found != self.claim:
            return (
                CONTRADICTED,
                f"{WHO[self.by]} found that {in_words(found)}, not that {in_words(self.claim)}",
            )
        return CONFIRMED, f"confirmed by {WHO[self.by]}: {in_words(self.claim)}"

    def joined(self, other: "Confirmation") -> "Confirmation":
        """With the other's finished parts, if they are parts of the same search."""
        if (other.question, other.claim, other.plan) != (self.question, self.claim, self.plan):
            return self
        answers = [*self.answers, *(answer for answer in other.answers if answer not in self.answers)]
        return replace(self, finished={**other.finished, **self.finished}, answers=answers[:MOST_ANSWERS])

    def as_bound_on_r(self, question: Mapping[str, Any], claim: Mapping[str, Any]) -> "Confirmation | None":
        """A count of the layouts from some r upwards, which holds them all, also settles the largest r."""
        least = self.question.get("r_at_least", 0)
        if (
            self.question == {**question, "objective": "count", "r_at_least": least}
            and question["objective"] == "max-r"
            and least <= claim.get("upper", -1) + 1
            and self.verdict == CONFIRMED
            and 0 < len(self.answers) == self.total.count_distinct
        ):
            beyond = [answer for answer in self.answers if beats(check(question, answer).value or 0, claim)]
            return replace(self, question=question, claim=claim, answers=beyond)
        return None

    def describe(self) -> dict[str, Any]:
        """The tallies are stored as columns, to keep the file short."""
        numbers = sorted(self.finished)
        columns = {
            name: [getattr(self.finished[number], name) for number in numbers] for name in Tally._fields
        }
        return {
            "verdict": self.verdict,
            "message": self.message,
            "by": self.by,
            "puzzle_hash": digest(self.question),
            "question": self.question,
            "claim": self.claim,
            "answer": self.answers[0] if self.answers else None,
            "answers": list(self.answers),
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
    match stored := stored or {}:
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
                answers = [dict(one) for one in stored.get("answers", [answer] if answer else [])]
                rows = zip(*(map(int, columns[name]) for name in ("part", *Tally._fields)), strict=True)
                finished = {number: Tally(*tally) for number, *tally in rows if 0 <= number < parts}
            except (KeyError, TypeError, ValueError):
                return None
            by = PROOF if stored.get("by") == PROOF else SECOND_PROGRAM
            return Confirmation(question, claim, plan, parts, finished, answers, obstacle, by)
    return None


def in_words(claim: Mapping[str, Any]) -> str:
    if "count" in claim:
        distinct = f", or {claim['count_distinct']:,} up to symmetry" if "count_distinct" in claim else ""
        return f"the count is {claim['count']:,}{distinct}"
    if "lower" in claim:
        return f"no answer has a value below {claim['lower']}"
    return f"no answer has a value above {claim['upper']}" if "upper" in claim else "there is no answer"
