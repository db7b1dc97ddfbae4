"""What an instance's page is made of: what is known about its question, and below that its own run."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gridproof.encodings.puzzle import Answer, Criterion
from gridproof.pipeline.instance import LANGUAGES, Published, in_language
from gridproof.pipeline.results.fields import Result, total_of
from gridproof.reports.puzzles import Presentation, objective_key, presentation_of
from gridproof.reports.site.confirmations import SecondSearch
from gridproof.reports.site.evidence import Evidence, Record
from gridproof.reports.site.knowledge import Knowledge, Known, Source
from gridproof.reports.site.run import Run


@dataclass(frozen=True, eq=False)
class Report:
    """`known`, `estimate`, `record` and `confirmation` belong to the question, whichever run asks it."""

    run: Run
    known: Known
    estimate: Mapping[str, Any] | None = None
    record: Record | None = None
    confirmation: SecondSearch | None = None
    overruled_by: Source | None = None
    language: str = LANGUAGES[0]

    @property
    def name(self) -> str:
        return self.run.entry.name

    @property
    def title(self) -> str:
        return in_language(self.run.instance.title, self.language) or self.name

    @property
    def is_hidden(self) -> bool:
        return self.run.is_hidden

    @property
    def is_spent_estimate(self) -> bool:
        """It only sized a search whose question has since been answered."""
        return "walk_estimate" in self.run.result and self.known.state != "open"

    @property
    def published(self) -> Published | None:
        return self.run.instance.published

    @cached_property
    def question(self) -> dict[str, Any]:
        return self.run.instance.puzzle.describe()

    @cached_property
    def puzzle_hash(self) -> str:
        return self.run.instance.puzzle_hash

    @property
    def kind(self) -> str:
        return self.run.instance.puzzle.kind

    @property
    def criterion(self) -> Criterion:
        return self.run.instance.puzzle.criterion

    @property
    def presentation(self) -> Presentation:
        return presentation_of(self.kind)

    @property
    def objective_key(self) -> str:
        return objective_key(self.question)

    @property
    def best(self) -> Answer | None:
        return self.known.witness.answer if self.known.witness else None

    @property
    def figure(self) -> int | None:
        """The best value, or the finished count."""
        if self.criterion.counts and self.known.is_settled and self.known.lower:
            return self.known.lower.value
        return self.known.value


def reports_of(evidence: Evidence) -> list[Report]:
    """One for each run that gets a page."""
    knowledge, estimates = Knowledge(evidence.facts), _estimates(evidence.runs)

    def report_of(run: Run) -> Report:
        if run.is_hidden:
            return Report(run, Known(is_hidden=True))
        known, key = _showing_own_answer(knowledge.about(run.instance.puzzle), run), run.instance.puzzle_hash
        record, confirmation = evidence.records.get(key), evidence.confirmations.get(key)
        return Report(
            run, known, estimates.get(key), record, confirmation, knowledge.overruled.get(run.source)
        )

    return _worth_a_page([report_of(run) for run in evidence.runs])


def _estimates(runs: Sequence[Run]) -> dict[str, Mapping[str, Any]]:
    """For each count, the estimate that took the most work: many narrow passes can miss what matters."""
    sampled = defaultdict(list)
    for run in runs:
        if "estimate" in run.result:
            sampled[run.instance.puzzle_hash].append(run.result)
    return {key: _most_thorough(results)["estimate"] for key, results in sampled.items()}


def _most_thorough(results: Sequence[Result]) -> Result:
    """Positions may also have been spent on other searches, but not every estimate keeps its widths."""
    if all("widths" in result["estimate"] for result in results):
        return max(results, key=lambda result: sum(result["estimate"]["widths"]))
    return max(results, key=lambda result: total_of(result, "positions"))


def _showing_own_answer(known: Known, run: Run) -> Known:
    is_as_good = bool(run.answers) and run.answers[0].value == known.value
    return known._replace(witness=run.answers[0]) if is_as_good else known


def _worth_a_page(reports: Sequence[Report]) -> list[Report]:
    """Each run of the config, each further question of which anything is known, and what those rest on."""
    by_name = {report.name: report for report in reports}
    firsts = {report.puzzle_hash: report for report in reversed(reports)}

    def has_something_to_show(report: Report) -> bool:
        is_known_elsewhere = report is firsts[report.puzzle_hash] and report.known.chain
        return bool(report.run.entry.result or report.is_hidden or is_known_elsewhere)

    names = [one.name for one in reports if not one.run.entry.is_spare and has_something_to_show(one)]
    chosen = set(names)
    for name in names:  # it grows on the way
        sources = [*(fact.source for fact in by_name[name].known.chain), by_name[name].overruled_by]
        cited = {source.name for source in sources if source and source.origin != "record"}
        names += (cited & by_name.keys()) - chosen
        chosen |= cited
    return [report for report in reports if report.name in chosen]
