"""What the second program found, as evidence in its own right."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from gridproof.pipeline.audit.confirmation import CONFIRMATION_FILE, read_confirmation
from gridproof.pipeline.storage import read_json_object
from gridproof.reports.site.knowledge.facts import Fact, Source, answers_in, bounds_in_claim
from gridproof.reports.site.run import Run

VERDICTS_GRAVEST_LAST = ("unchecked", "confirmed", "contradicted")


class SecondSearch(NamedTuple):
    """A second search of one puzzle. `claim` is what it set out to test, and `answers` what it met."""

    stored: Mapping[str, Any]
    claim: list[Fact]
    answers: list[Fact]
    source: Source

    @property
    def verdict(self) -> str:
        return str(self.stored["verdict"])

    @property
    def facts(self) -> list[Fact]:
        return [*self.claim, *self.answers] if self.verdict == "confirmed" else self.answers


def confirmations_of(runs: Sequence[Run], kept: Iterable[Mapping[str, Any]]) -> dict[str, SecondSearch]:
    """By puzzle hash, from records/ and from beside the results. Of several, the gravest counts."""
    files = (run.entry.folder / CONFIRMATION_FILE for run in runs if not run.entry.kept_on)
    beside = [one.describe() for file in files if (one := read_confirmation(read_json_object(file)))]
    first_runs = {run.instance.puzzle_hash: run for run in reversed(runs)}
    found = list(_readable([*beside, *kept], first_runs))
    found.sort(key=lambda one: VERDICTS_GRAVEST_LAST.index(one.verdict))
    return {one.stored["puzzle_hash"]: one for one in found}


def heeding(confirmation: SecondSearch | None, run: Run) -> Run:
    """A run loses its bounds if the second program has contradicted one of them."""
    if confirmation is None or confirmation.verdict != "contradicted":
        return run
    disproved = {(fact.says, fact.value) for fact in confirmation.claim}
    if disproved.isdisjoint((fact.says, fact.value) for fact in run.bounds):
        return run
    return replace(run, bounds=(), doubts=[confirmation.stored["message"]])


def _readable(files: Iterable[Mapping[str, Any]], runs: Mapping[str, Run]) -> Iterator[SecondSearch]:
    for stored in files:
        match stored:
            case {
                "verdict": "unchecked" | "confirmed" | "contradicted",
                "puzzle_hash": str(puzzle_hash),
                "claim": dict(claim),
                "message": str(),
                "positions": int(),
                "processor_seconds": int() | float(),
            } if puzzle_hash in runs and all(isinstance(figure, int | None) for figure in claim.values()):
                yield _confirmation(stored, runs[puzzle_hash])


def _confirmation(stored: Mapping[str, Any], run: Run) -> SecondSearch:
    puzzle, is_by_sat = run.instance.puzzle, stored.get("by") == "sat-proof"
    source = Source("sat-proof" if is_by_sat else "second", run.entry.name, stored.get("date"))
    claim = list(bounds_in_claim(puzzle, stored["claim"], source, "exhaustive"))
    met = [one for one in stored.get("answers") or [stored.get("answer")] if isinstance(one, dict)]
    return SecondSearch(stored, claim, list(answers_in(puzzle, met, source)), source)
