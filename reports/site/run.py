"""An entry once it has been audited. The site believes no more of a result than `gridproof verify` does."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gridproof.encodings.growth.rules import Growth
from gridproof.pipeline.audit import VERIFICATION_FILE, audit_result, hash_of
from gridproof.pipeline.audit.form import form_errors
from gridproof.pipeline.config import build_instance
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.results.fields import Result
from gridproof.pipeline.storage import read_json_object
from gridproof.reports.site.entry import Entry
from gridproof.reports.site.knowledge.facts import (
    WITHOUT_CERTIFICATE,
    Fact,
    Source,
    answers_in,
    bounds_in_result,
)


@dataclass(frozen=True)
class Run:
    """A result with `errors` is replaced by a blank one. One with `doubts` gives answers and no bounds."""

    entry: Entry
    instance: Instance
    result: Result
    answers: Sequence[Fact] = ()  # the best first
    bounds: Sequence[Fact] = ()
    errors: Sequence[str] = ()
    doubts: Sequence[str] = ()

    @property
    def source(self) -> Source:
        return Source("kept" if self.entry.kept_on else "run", self.entry.name, self.entry.kept_on)

    @property
    def is_hidden(self) -> bool:
        return self.instance.solution == "hidden"

    @property
    def has_result(self) -> bool:
        return self.result is self.entry.result

    @property
    def has_failed(self) -> bool:
        return bool(self.errors or self.result.get("error"))

    @property
    def is_not_unique(self) -> bool:
        """It asked only whether there is a second solution, and found one."""
        return self.instance.settings.stop_after is not None and len(self.answers) > 1

    @property
    def is_taken_on_trust(self) -> bool:
        """It has a bound that only a second search can check."""
        return any(fact.evidence in WITHOUT_CERTIFICATE for fact in self.bounds)


def run_of(entry: Entry) -> Run:
    instance = entry.instance or build_instance((entry.result or {})["instance"], entry.name)
    blank = Run(entry, instance, {"status": "unknown"})
    if entry.result is None:
        return blank
    verification = _verification(instance, entry.result, entry.folder)
    if verification["verdict"] == "rejected":
        return replace(blank, errors=verification["errors"] or ["rejected"])
    if "status" not in entry.result:
        return replace(blank, errors=["form: the result has no `status`"])
    held = [entry.result, *entry.result.get("answers", [])[1:]]  # the best answer is at the top level
    run = replace(blank, result=entry.result, answers=list(answers_in(instance.puzzle, held, blank.source)))
    if verification["verdict"] == "valid":
        return replace(run, bounds=list(_bounds(run)))
    return replace(run, doubts=verification["notes"] or ["unchecked"])


def _verification(instance: Instance, result: Result, folder: Path) -> Mapping[str, Any]:
    """The workflow's verdict if it is about these very files, since checking a proof can take minutes."""
    if errors := list(form_errors(instance, result)):
        return {"verdict": "rejected", "errors": errors}
    stored = read_json_object(folder / VERIFICATION_FILE) or {}
    match stored:
        case {"verdict": str(), "errors": list(), "notes": list(), "result_hash": str()}:
            if stored["result_hash"] == hash_of(result, folder):
                return stored
    return audit_result(instance, result, folder, proofs="once").describe()


def _bounds(run: Run) -> Iterator[Fact]:
    puzzle = run.instance.puzzle
    yield from bounds_in_result(puzzle, run.result, run.source)
    if isinstance(puzzle, Growth) and puzzle.width and run.result.get("every_width"):
        yield from bounds_in_result(replace(puzzle, width=None), run.result, run.source)
