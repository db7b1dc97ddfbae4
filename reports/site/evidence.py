"""All that a site is built from, once it has been checked: the runs, the records and the confirmations."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from gridproof.pipeline.config import build_instance
from gridproof.reports.site.confirmations import SecondSearch, confirmations_of, heeding
from gridproof.reports.site.entry import Background, Entry
from gridproof.reports.site.knowledge import Fact, Source
from gridproof.reports.site.knowledge.facts import answers_in
from gridproof.reports.site.run import Run, run_of


class Record(NamedTuple):
    stored: Mapping[str, Any]
    fact: Fact


class Evidence(NamedTuple):
    """The records and the confirmations are by puzzle hash."""

    runs: Sequence[Run]
    records: Mapping[str, Record]
    confirmations: Mapping[str, SecondSearch]

    @property
    def facts(self) -> list[Fact]:
        return [
            *(fact for run in self.runs for fact in (*run.answers[:1], *run.bounds)),
            *(record.fact for record in self.records.values()),
            *(fact for search in self.confirmations.values() for fact in search.facts),
        ]


def evidence_of(entries: Sequence[Entry], background: Background) -> Evidence:
    runs = [run_of(entry) for entry in entries]
    confirmations = confirmations_of(runs, background.confirmations)
    runs = [heeding(confirmations.get(run.instance.puzzle_hash), run) for run in runs]
    records = {}
    for stored in background.records:
        source = Source("record", str(stored.get("name")), stored.get("date"))
        for fact in answers_in(build_instance(stored["question"]).puzzle, [stored], source):
            records[fact.puzzle_hash] = Record(stored, fact)
    return Evidence(runs, records, confirmations)
