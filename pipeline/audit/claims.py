"""Holds a well-formed result's status, bounds and counts against each other and against its answers."""

from collections.abc import Iterator, Mapping
from typing import Any

from gridproof.encodings.puzzle import MINIMISE, NO_VALUE, Answer
from gridproof.pipeline.formats.messages import quoted
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.results.evidence import CERTIFIED, UNCERTIFIED
from gridproof.pipeline.results.fields import COUNTS, SIDES, answer_in
from gridproof.pipeline.verify import check
from gridproof.pipeline.verify.counting import counted_range, is_ruled_out

TRUSTED = ("exhaustive", "solver-claim")


class Claims:
    """A well-formed file's claims, beside its verified answer (or None) and that answer's true value."""

    def __init__(
        self, instance: Instance, result: Mapping[str, Any], answer: Answer | None, value: int | None
    ) -> None:
        self.instance, self.puzzle, self.result = instance, instance.puzzle, result
        self.question, self.answer, self.value = self.puzzle.describe(), answer, value
        self.sense = self.puzzle.criterion.sense
        self.status = result.get("status")
        self.evidence = {side: (result.get("evidence") or {}).get(side) or {} for side in SIDES}
        self.kinds = {side: self.evidence[side].get("kind") for side in SIDES}
        self.bound_side = instance.puzzle.criterion.bound_side
        self.answers_held = max(len(result.get("answers", [])), int(answer is not None))

    def errors(self) -> Iterator[str]:
        yield from self._value_errors()
        yield from self._kept_errors()
        yield from self._status_errors()
        yield from self._bound_errors()
        yield from self._count_errors() if self.puzzle.criterion.counts else self._stray_count_errors()

    def is_bound_by_counting(self) -> bool:
        bound = self.result.get(self.bound_side)
        if not self.sense or bound is None or self.status == "infeasible":
            return False
        by_counting = counted_range(self.question)[SIDES.index(self.bound_side)]
        return by_counting is not None and bool(self.sense * bound >= self.sense * by_counting)

    def _value_errors(self) -> Iterator[str]:
        if self.result.get("value", self.value) != self.value:
            yield f"value: the file says {self.result['value']}, and the verifier finds {self.value}"

    def _kept_errors(self) -> Iterator[str]:
        seen = set()
        for number, kept in enumerate(self.result.get("answers", []), 1):
            verdict = check(self.question, kept)
            if not verdict.valid:
                yield from (f"kept answer {number}: {error}" for error in verdict.errors)
                continue
            if kept.get("value", verdict.value) != verdict.value:
                yield f"kept answer {number}: its value is {verdict.value}, not {quoted(kept['value'])}"
            if self.answer is None or self.sense * (verdict.value or 0) > self.sense * (self.value or 0):
                yield f"kept answer {number}: it is better than the file's best answer"
            if (identity := self.puzzle.identity(self.puzzle.canonical(answer_in(kept)))) in seen:
                yield f"kept answer {number}: it repeats an earlier one"
            seen.add(identity)

    def _status_errors(self) -> Iterator[str]:
        is_finished_count = self.puzzle.criterion.counts and bool(self.result.get("count"))
        if self.status in ("infeasible", "unknown") and self.answer is not None:
            yield f"status: `{self.status}`, and yet the file holds a legal answer"
        if self.status in ("optimal", "feasible") and self.answer is None and not is_finished_count:
            yield f"status: `{self.status}` needs an answer"
        if self.status == "optimal" and self.sense and any(self.result.get(s) != self.value for s in SIDES):
            yield f"status: `optimal` needs `lower` and `upper` to equal the value, {self.value}"
        if self.status == "infeasible":
            kind = self.kinds[self.bound_side]
            if kind in (None, "witness") or (kind == "trivial" and not is_ruled_out(self.question)):
                yield "status: `infeasible` has no evidence that holds"

    def _bound_errors(self) -> Iterator[str]:
        lower, upper = (self.result.get(side) for side in SIDES)
        if lower is not None and upper is not None and lower > upper:
            yield f"bounds: `lower`, {lower}, is above `upper`, {upper}"
        if self.sense == NO_VALUE:
            if not self.puzzle.criterion.counts and (lower, upper) != (None, None):
                yield "bounds: the objective has no value, and yet the file states a bound"
            return
        bound, reached = (lower, upper) if self.sense == MINIMISE else (upper, lower)
        if reached is not None and reached != self.value:
            yield f"bounds: the file says that {reached} is reached, and its answer's value is {self.value}"
        if bound is None:
            return
        if self.value is not None and self.sense * self.value > self.sense * bound:
            yield f"bounds: the answer's value, {self.value}, beats `{self.bound_side}`, {bound}"
        if self.kinds[self.bound_side] not in CERTIFIED + UNCERTIFIED and not self.is_bound_by_counting():
            yield f"bounds: `{self.bound_side}`, {bound}, has no evidence, and counting does not give it"

    def _count_errors(self) -> Iterator[str]:
        count, distinct, lower, upper = (self.result.get(key) for key in ("count", "count_distinct", *SIDES))
        shown, found = self.answers_held, self.result.get("found")
        if found not in (None, lower):
            yield f"count: `found`, {found}, differs from `lower`, {lower}"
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
        if count and self.kinds["upper"] not in CERTIFIED + UNCERTIFIED:
            yield f"count: a finished count of {count} has no evidence"

    def _stray_count_errors(self) -> Iterator[str]:
        for key in COUNTS:
            if self.result.get(key) is not None:
                yield f"count: the objective is no count, and yet the file states `{key}`"
