"""The page of larger questions: each with its author's words, and the runs that bear on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gridproof.encodings.grid import Cell
from gridproof.reports.site.report import Report


@dataclass(frozen=True)
class Topic:
    """`strips` holds, for each shift, the run that says the most about growth in the plane."""

    name: str
    texts: Mapping[str, Mapping[str, str]]
    reports: list[Report]
    strips: dict[Cell, Report]

    def text(self, key: str, language: str) -> tuple[str, str]:
        """The language that it is in, and the text. One that is not translated stands in for the others."""
        versions = self.texts[key]
        return (
            (language, versions[language]) if language in versions else next(iter(versions.items()), ("", ""))
        )

    def __contains__(self, report: object) -> bool:
        return any(report is member for member in [*self.reports, *self.strips.values()])

    @property
    def processor_seconds(self) -> float:
        return sum(report.total("processor_seconds") for report in [*self.reports, *self.strips.values()])


def topics_of(reports: Sequence[Report], questions: Sequence[Mapping[str, Any]]) -> list[Topic]:
    by_name = {report.name: report for report in reports}
    topics = []
    for question in questions:
        members = [by_name[name] for name in question["instances"] if name in by_name]
        ruled_out = sorted(filter(_rules_out_a_strip, members), key=_width_ruled_out)
        strips = {tuple(report.question["shift"]): report for report in ruled_out}
        others = [report for report in members if not _rules_out_a_strip(report)]
        texts = {key: question[key] for key in ("title", "answer", "text")}
        topics.append(Topic(question["name"], texts, others, strips))
    return topics


def _rules_out_a_strip(report: Report) -> bool:
    return (
        "shift" in report.question
        and not report.question.get("wraps")
        and report.result["status"] == "infeasible"
    )


def _width_ruled_out(report: Report) -> tuple[bool, int]:
    return bool(report.result.get("every_width")), report.question.get("width", 0)
