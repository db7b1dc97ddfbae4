"""What the front page shows, and in which order."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gridproof.pipeline.config.files import Sweep
from gridproof.pipeline.puzzles import PUZZLES
from gridproof.reports.site.rectangles import Rectangles, rectangles_among
from gridproof.reports.site.report import Report
from gridproof.reports.site.topics import Section

FEATURED = 3
MOST_ROWS_IN_VIEW = 20
FEWEST_PLOTTED = 2


class SweepTable(NamedTuple):
    """A long sweep shows its best members, and folds the rest away."""

    name: str
    sweep: Sweep
    in_view: list[Report]
    folded: list[Report]
    rectangles: Rectangles | None = None
    plotted: Sequence[Report] = ()


class Front(NamedTuple):
    to_solve: list[Report]  # those whose answers are hidden
    featured: list[Report]
    questions: dict[str, list[Report]]  # by puzzle
    sweeps: list[SweepTable]


def front_page(reports: Sequence[Report], sweeps: Mapping[str, Sweep], sections: Sequence[Section]) -> Front:
    """What was not run for this site is left to its topic's section, if it has one."""
    listed = {
        report.name: report
        for report in reports
        if not (report.run.entry.is_spare or report.is_hidden)
        and (_was_run(report) or not any(report in section for section in sections))
    }
    tables = [
        _sweep_table(name, sweep, members, reports)
        for name, sweep in sweeps.items()
        if (members := [listed[member] for member in sweep.members if member in listed])
    ]
    single = [report for report in listed.values() if report.run.instance.sweep not in sweeps]
    questions = {kind: [report for report in single if report.kind == kind] for kind in PUZZLES}
    featured = _featured(single or list(listed.values()))
    to_solve = [report for report in reports if report.is_hidden]
    return Front(to_solve, featured, {kind: some for kind, some in questions.items() if some}, tables)


def _was_run(report: Report) -> bool:
    return report.run.entry.result is not None and not report.run.entry.kept_on


def _sweep_table(name: str, sweep: Sweep, members: list[Report], reports: Sequence[Report]) -> SweepTable:
    if rectangles := rectangles_among(members, reports):
        return SweepTable(name, sweep, [], members, rectangles)
    has_trend = (
        members[0].kind == "packing" and sum(one.figure is not None for one in members) >= FEWEST_PLOTTED
    )
    plotted = members if has_trend else []
    if len(members) > MOST_ROWS_IN_VIEW:
        members = sorted(
            members, key=lambda one: (one.figure is None, -one.criterion.sense * (one.figure or 0))
        )
    return SweepTable(name, sweep, members[:MOST_ROWS_IN_VIEW], members[MOST_ROWS_IN_VIEW:], plotted=plotted)


def _featured(reports: Sequence[Report]) -> list[Report]:
    """Answers with a value, and a published one, come first; each puzzle and objective gets a turn."""

    def plainness(report: Report) -> tuple[bool, bool]:
        return report.known.value is None, report.published is None or report.published.value is None

    first_of_question = {report.puzzle_hash: report for report in sorted(reports, key=plainness)[::-1]}
    ranked = [one for one in reports if one.best and one is first_of_question[one.puzzle_hash]]
    ranked.sort(key=plainness)
    first_of_kind = {report.kind: report for report in reversed(ranked)}
    first_of_objective = {report.objective_key: report for report in reversed(ranked)}
    ranked.sort(
        key=lambda report: (
            report.known.value is None,
            report is not first_of_kind[report.kind],
            report is not first_of_objective[report.objective_key],
        )
    )
    return sorted(ranked[:FEATURED], key=lambda report: list(PUZZLES).index(report.kind))
