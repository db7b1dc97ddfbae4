"""What the front page shows, and in which order."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from gridproof.pipeline.puzzles import PUZZLES
from gridproof.reports.site.report import Report

FEATURED = 3


class SweepTable(NamedTuple):
    name: str
    title: str
    published: Mapping[str, Any] | None
    reports: list[Report]


class Front(NamedTuple):
    featured: list[Report]
    questions: dict[str, list[Report]]  # by puzzle
    sweeps: list[SweepTable]


def front_page(reports: Sequence[Report], sweeps: Mapping[str, Mapping[str, Any]]) -> Front:
    by_name = {report.name: report for report in reports}
    tables = [
        SweepTable(name, sweep.get("title") or name, sweep.get("published"), members)
        for name, sweep in sweeps.items()
        if (members := [by_name[member] for member in sweep["members"] if member in by_name])
    ]
    swept = {report.name for table in tables for report in table.reports}
    single = [report for report in reports if report.name not in swept]
    questions = {kind: [report for report in single if report.kind == kind] for kind in PUZZLES}
    return Front(_featured(single or reports), {k: v for k, v in questions.items() if v}, tables)


def _featured(reports: Sequence[Report]) -> list[Report]:
    """Answers with a value, and a published one, come first; each puzzle and objective gets a turn."""

    def plainness(report: Report) -> tuple[bool, bool]:
        return report.answers[0].value is None, (report.entry.published or {}).get("value") is None

    ranked = sorted((report for report in reports if report.answers), key=plainness)
    first_of_kind = {report.kind: report for report in reversed(ranked)}
    first_of_objective = {report.objective_key: report for report in reversed(ranked)}
    ranked.sort(
        key=lambda report: (
            report.answers[0].value is None,
            report is not first_of_kind[report.kind],
            report is not first_of_objective[report.objective_key],
        )
    )
    return sorted(ranked[:FEATURED], key=lambda report: list(PUZZLES).index(report.kind))
