"""What an instance's page is made of: what is known about its question, and below that its own run."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gridproof.encodings.puzzle import Answer, Criterion
from gridproof.pipeline.config import build_instance
from gridproof.pipeline.instance import LANGUAGES, Published, in_language
from gridproof.reports.puzzles import Presentation, objective_key, presentation_of
from gridproof.reports.site.confirmations import SecondSearch, confirmations_of, heeding
from gridproof.reports.site.entry import Background, Entry
from gridproof.reports.site.knowledge import Fact, Knowledge, Known, Source
from gridproof.reports.site.knowledge.facts import answers_in
from gridproof.reports.site.run import Run, run_of


@dataclass(frozen=True, eq=False)
class Report:
    """`known`, `estimate`, `record` and `confirmation` belong to the question, whichever run asks it."""

    run: Run
    known: Known
    estimate: Mapping[str, Any] | None = None
    record: Mapping[str, Any] | None = None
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


def reports_of(entries: Sequence[Entry], background: Background) -> list[Report]:
    """One for each entry that gets a page."""
    runs = [run_of(entry) for entry in entries]
    confirmations = confirmations_of(runs, background.confirmations)
    runs = [heeding(confirmations.get(run.instance.puzzle_hash), run) for run in runs]
    records = [(record, fact) for record in background.records for fact in _recorded(record)]
    facts = [fact for run in runs for fact in (*run.answers[:1], *run.bounds)]
    facts += [fact for _, fact in records]
    facts += [fact for confirmation in confirmations.values() for fact in confirmation.facts]
    knowledge, estimates = Knowledge(facts), _estimates(runs)
    on_record = {
        fact.puzzle_hash: {**record, "answer": fact.answer, "value": fact.value} for record, fact in records
    }

    def report_of(run: Run) -> Report:
        known, key = _showing_own_answer(knowledge.about(run.instance.puzzle), run), run.instance.puzzle_hash
        overruled_by = knowledge.overruled.get(run.source)
        return Report(
            run, known, estimates.get(key), on_record.get(key), confirmations.get(key), overruled_by
        )

    reports = [report_of(run) for run in runs]
    return _worth_a_page(reports)


def _recorded(record: Mapping[str, Any]) -> Iterator[Fact]:
    source = Source("record", str(record.get("name")), record.get("date"))
    return answers_in(build_instance(record["question"]).puzzle, [record], source)


def _estimates(runs: Sequence[Run]) -> dict[str, Mapping[str, Any]]:
    """For each count, the estimate from the most samples."""
    sampled = [run for run in runs if "estimate" in run.result]
    sampled.sort(key=lambda run: run.result["estimate"]["samples"])
    return {run.instance.puzzle_hash: run.result["estimate"] for run in sampled}


def _showing_own_answer(known: Known, run: Run) -> Known:
    is_as_good = bool(run.answers) and run.answers[0].value == known.value
    return known._replace(witness=run.answers[0]) if is_as_good else known


def _worth_a_page(reports: Sequence[Report]) -> list[Report]:
    """Each run of the config, each question of which anything is known, and whatever those rest on."""
    by_name = {report.name: report for report in reports}
    names = [
        report.name
        for report in reports
        if not report.run.entry.is_spare and (report.run.entry.result or report.known.chain)
    ]
    chosen = set(names)
    for name in names:  # it grows on the way
        sources = [*(fact.source for fact in by_name[name].known.chain), by_name[name].overruled_by]
        cited = {source.name for source in sources if source and source.origin != "record"}
        names += (cited & by_name.keys()) - chosen
        chosen |= cited
    return [report for report in reports if report.name in chosen]
