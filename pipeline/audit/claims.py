"""Checks what a stored result or record says besides its answer. The file may hold anything."""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from gridproof.encodings.puzzle import MINIMISE, NO_VALUE, Answer
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.messages import quoted
from gridproof.pipeline.instance import Instance, Settings
from gridproof.pipeline.results.evidence import KINDS_WEAKEST_FIRST
from gridproof.pipeline.verify import check

STATUSES = ("optimal", "feasible", "infeasible", "unknown")
SIDES = ("lower", "upper")
NUMBERS = ("value", *SIDES, "count", "count_distinct", "found")
CERTIFIED = ("checked-proof", "checked-dual")
TRUSTED = ("exhaustive", "solver-claim")
NOT_OF_THE_QUESTION = {"title", "published", *(field.name for field in fields(Settings))}


def form_errors(instance: Instance, stored: Mapping[str, Any]) -> Iterator[str]:
    """What must hold before the claims can be read at all."""
    question = instance.puzzle.describe()
    stated = stored.get("instance", stored.get("question", question))
    keys = (stated.keys() | question.keys()) - NOT_OF_THE_QUESTION if isinstance(stated, dict) else None
    if keys is None:
        yield "instance: the file's instance is not a mapping"
    elif differing := sorted(key for key in keys if stated.get(key) != question.get(key)):
        yield f"instance: the file is for a puzzle that differs in {', '.join(map(quoted, differing))}"
    elif stored.get("puzzle_hash", instance.puzzle_hash) != instance.puzzle_hash:
        yield "instance: `puzzle_hash` is not this puzzle's"
    for key in NUMBERS:
        if stored.get(key) is not None and type(stored[key]) is not int:
            yield f"form: `{key}` is {quoted(stored[key])}, not a whole number"
    if stored.get("status", STATUSES[0]) not in STATUSES:
        yield f"form: `status` is {quoted(stored['status'])}, not one of {', '.join(STATUSES)}"
    answers = stored.get("answers", [])
    if not isinstance(answers, list) or not all(isinstance(kept, dict) for kept in answers):
        yield "form: `answers` is not a list of objects"
    evidence = stored.get("evidence") or {}
    if not isinstance(evidence, dict) or not all(_is_evidence(evidence.get(side)) for side in SIDES):
        yield f"form: each side of `evidence` needs a `kind` from {', '.join(KINDS_WEAKEST_FIRST)}"


def _is_evidence(entry: object) -> bool:
    return entry is None or (isinstance(entry, dict) and entry.get("kind") in KINDS_WEAKEST_FIRST)


class Claims:
    """A well-formed file's claims, beside its verified answer (or None) and that answer's true value."""

    def __init__(
        self, instance: Instance, stored: Mapping[str, Any], answer: Answer | None, value: int | None
    ) -> None:
        self.instance, self.puzzle, self.stored = instance, instance.puzzle, stored
        self.answer, self.value = answer, value
        self.sense = self.puzzle.criterion.sense
        self.status = stored.get("status")
        self.evidence = {side: (stored.get("evidence") or {}).get(side) or {} for side in SIDES}
        self.kinds = {side: self.evidence[side].get("kind") for side in SIDES}
        self.bound_side = "lower" if self.sense == MINIMISE else "upper"

    def errors(self, folder: Path, checker: str | None = None) -> list[str]:
        """Certificates come last, since they can take minutes."""
        errors = [*self._value_errors(), *self._kept_errors(), *self._status_errors(), *self._bound_errors()]
        if self.puzzle.criterion.counts:
            errors += self._count_errors()
        return errors or self._certificate_errors(folder, checker)

    def notes(self) -> list[str]:
        """What was not checked, because only another run could check it."""
        kind = self.kinds[self.bound_side]
        claim = "that there is no answer" if self.status == "infeasible" else f"`{self.bound_side}`"
        if kind in TRUSTED:
            return [f"not checked again: {claim} rests on `{kind}` evidence, which leaves no certificate"]
        if kind in CERTIFIED and self.evidence[self.bound_side].get("discarded"):
            return [f"not checked again: {claim} rests on a certificate that was not kept; solve with --out"]
        return []

    def _value_errors(self) -> Iterator[str]:
        if self.stored.get("value", self.value) != self.value:
            yield f"value: the file says {self.stored['value']}, and the verifier finds {self.value}"
        has_bound = self.kinds[self.bound_side] in CERTIFIED + TRUSTED
        if self.answer is None and self.status != "infeasible" and not has_bound:
            yield "form: the file holds no answer and no proven bound"

    def _kept_errors(self) -> Iterator[str]:
        question, seen = self.puzzle.describe(), set()
        for number, kept in enumerate(self.stored.get("answers", []), 1):
            verdict = check(question, kept)
            if not verdict.valid:
                yield from (f"kept answer {number}: {error}" for error in verdict.errors)
                continue
            if kept.get("value", verdict.value) != verdict.value:
                yield f"kept answer {number}: its value is {verdict.value}, not {quoted(kept['value'])}"
            if self.answer is None or self.sense * (verdict.value or 0) > self.sense * (self.value or 0):
                yield f"kept answer {number}: it is better than the file's best answer"
            if (identity := self.puzzle.identity(kept)) in seen:
                yield f"kept answer {number}: it repeats an earlier one"
            seen.add(identity)

    def _status_errors(self) -> Iterator[str]:
        is_finished_count = self.puzzle.criterion.counts and bool(self.stored.get("count"))
        if self.status in ("infeasible", "unknown") and self.answer is not None:
            yield f"status: `{self.status}`, and yet the file holds a legal answer"
        if self.status in ("optimal", "feasible") and self.answer is None and not is_finished_count:
            yield f"status: `{self.status}` needs an answer"
        if self.status == "optimal" and self.sense and any(self.stored.get(s) != self.value for s in SIDES):
            yield f"status: `optimal` needs `lower` and `upper` to equal the value, {self.value}"
        if self.status == "infeasible":
            kind = self.kinds[self.bound_side]
            if kind in (None, "witness") or (kind == "trivial" and self.puzzle.obstacle() is None):
                yield "status: `infeasible` has no evidence that holds"

    def _bound_errors(self) -> Iterator[str]:
        lower, upper = (self.stored.get(side) for side in SIDES)
        if lower is not None and upper is not None and lower > upper:
            yield f"bounds: `lower`, {lower}, is above `upper`, {upper}"
        if self.sense == NO_VALUE:
            return
        least, most = self.puzzle.value_range()
        bound, reached, by_counting = (
            (lower, upper, least) if self.sense == MINIMISE else (upper, lower, most)
        )
        if reached is not None and reached != self.value:
            yield f"bounds: the file says that {reached} is reached, and its answer's value is {self.value}"
        if bound is None:
            return
        if self.value is not None and self.sense * self.value > self.sense * bound:
            yield f"bounds: the answer's value, {self.value}, beats `{self.bound_side}`, {bound}"
        is_by_counting = by_counting is not None and self.sense * bound >= self.sense * by_counting
        if self.kinds[self.bound_side] not in CERTIFIED + TRUSTED and not is_by_counting:
            yield f"bounds: `{self.bound_side}`, {bound}, has no evidence, and counting does not give it"

    def _count_errors(self) -> Iterator[str]:
        count, distinct, lower, upper = (self.stored.get(key) for key in ("count", "count_distinct", *SIDES))
        shown = max(len(self.stored.get("answers", [])), self.answer is not None)
        if count is None:
            if self.status in ("optimal", "infeasible") or upper is not None or distinct is not None:
                yield "count: the file treats the count as finished, and states none"
            return
        if count < shown:
            yield f"count: {count} is fewer than the {shown} different answers in the file"
        if (lower, upper, self.status) != (count, count, "optimal" if count else "infeasible"):
            yield f"count: `lower`, `upper` and `status` do not agree with a finished count of {count}"
        if distinct is not None and not min(count, 1) <= distinct <= count:
            yield f"count: `count_distinct`, {distinct}, is impossible for a count of {count}"
        if count and self.kinds["upper"] not in CERTIFIED + TRUSTED:
            yield f"count: a finished count of {count} has no evidence"

    def _certificate_errors(self, folder: Path, checker: str | None) -> list[str]:
        if not any(kind in CERTIFIED for kind in self.kinds.values()):
            return []
        # The proof checker and the encodings are slow to import, and most files have no certificate.
        from gridproof.pipeline.certificates import recheck

        try:
            return recheck(self.instance, dict(self.stored), folder, checker)
        except InputError as error:
            return [f"certificate: {error}"]
