"""An entry once the verifier has seen it: the only source of answers for the pages."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.instance import Settings
from gridproof.pipeline.verify import check
from gridproof.reports.puzzles import Presentation, objective_key, presentation_of
from gridproof.reports.site.entry import Entry


class Verified(NamedTuple):
    answer: Answer
    value: int | None


class RejectedError(Exception):
    """A stored answer is illegal, or is not worth what is stored with it."""


@dataclass(frozen=True)
class Report:
    """`rejections` says what the verifier refused; nothing that rests on it is in the other fields."""

    entry: Entry
    result: Mapping[str, Any]
    answers: list[Verified]
    on_record: Verified | None
    rejections: list[str]

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def title(self) -> str:
        return self.entry.title or self.entry.name

    @property
    def question(self) -> dict[str, Any]:
        return dict(self.result["instance"])

    @property
    def settings(self) -> dict[str, Any]:
        """The keys that steered the run, where they differ from the defaults."""
        return {key.name: self.question[key.name] for key in fields(Settings) if key.name in self.question}

    @property
    def kind(self) -> str:
        return str(self.result["instance"]["puzzle"])

    @property
    def presentation(self) -> Presentation:
        return presentation_of(self.kind)

    @property
    def objective_key(self) -> str:
        return objective_key(self.question)

    @property
    def is_rejected(self) -> bool:
        return self.result is not self.entry.result

    @property
    def best(self) -> Answer | None:
        return self.answers[0].answer if self.answers else None

    def total(self, measure: str) -> float:
        """Seconds or positions, with those of the runs that this one carried on from."""
        runs = self.result, self.result.get("earlier") or {}
        return sum(run.get(measure) or 0 for run in runs)


def report_of(entry: Entry) -> Report:
    result, question = entry.result, entry.result["instance"]
    rejections, on_record = [], None
    try:
        answers = list(_answers(result))
        for shape in result.get("gallery") or ():
            _verified(question, shape)
    except RejectedError as error:
        rejections.append(f"result.json: {error}")
        result, answers = {"instance": question, "status": "unknown", "command": result.get("command")}, []
    try:
        on_record = _verified(question, entry.record) if entry.record else None
    except RejectedError as error:
        rejections.append(f"records/{entry.name}.json: {error}")
    return Report(entry, result, answers, on_record, rejections)


def _answers(result: Mapping[str, Any]) -> Iterator[Verified]:
    """The best answer, which the result holds at its top level, and then the other kept ones."""
    question = result["instance"]
    field = presentation_of(question["puzzle"]).answer_field
    if result.get(field) is not None or result.get("value") is not None:
        yield _verified(question, result)
    for kept in (result.get("answers") or ())[1:]:
        yield _verified(question, kept)


def _verified(question: Mapping[str, Any], stored: Mapping[str, Any]) -> Verified:
    field = presentation_of(question["puzzle"]).answer_field
    answer = {field: stored.get(field)}
    verdict = check(question, answer)
    if not verdict.valid:
        raise RejectedError(verdict.errors[0])
    if stored.get("value") != verdict.value:
        raise RejectedError(f"the stored value is {stored.get('value')}, and the answer's is {verdict.value}")
    return Verified(answer, verdict.value)
