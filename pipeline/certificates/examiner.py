"""Holds a result's bounds, counts and status against what its certificates show."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gridproof.encodings.packing.objectives import R
from gridproof.encodings.puzzle import MAXIMISE, MINIMISE
from gridproof.pipeline.certificates.checking import CannotCheckError, Checking, ProofError
from gridproof.pipeline.certificates.findings import (
    WHOLE,
    Finding,
    fields_shown,
    finding_of,
    joined,
)
from gridproof.pipeline.formats.messages import quoted
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.results.evidence import CERTIFIED, is_claim, is_rebuildable, pieces_of
from gridproof.pipeline.verify.counting import counted_range

REMARKS_THAT_ARE_CLAIMS = ("census", "every_width")
NOT_REBUILT = (
    "the formula of {file!r} could not be rebuilt, since another version of the encoding made it: "
    "the proof is held against the stored formula, and that this formula states the puzzle is taken on trust"
)


class Examiner:
    """Examines the certificates in one result's folder.

    `errors` says what is wrong, and `obstacles` what could not be checked. `shown` names the result's fields
    that follow from the certificates, and is empty unless all of them were checked.
    """

    def __init__(self, instance: Instance, folder: Path, checking: Checking) -> None:
        self.instance, self.folder, self.checking = instance, folder, checking
        self.errors: list[str] = []
        self.obstacles: list[str] = []
        self.notes: list[str] = []
        self.shown: set[str] = set()
        self._skipped_a_proof = False

    def examine(self, result: Mapping[str, Any]) -> None:
        findings: dict[str, Finding | None] = {}
        for side in ("lower", "upper"):
            # An infeasible result, like a count, has the same evidence on both sides.
            key = repr(evidence := (result.get("evidence") or {}).get(side))
            if key not in findings:
                findings[key] = self._finding(evidence)
            if finding := findings[key]:
                self._compare(result, side, finding)
        if self.errors or self.obstacles or self._skipped_a_proof:
            self.shown.clear()

    def _compare(self, result: Mapping[str, Any], side: str, finding: Finding) -> None:
        number, total = finding.part
        if finding.part != WHOLE and result.get("part") != {"number": number, "total": total}:
            self._reject(f"the proof covers only part {number + 1} of {total} of the instance")
            return
        fields = fields_shown(self.instance, result, side, finding)
        if finding.remarks is not None:
            fields |= {key: finding.remarks.get(key) for key in REMARKS_THAT_ARE_CLAIMS if key in result}
        if not is_claim(result["evidence"][side]):
            self.shown |= {side, *fields}
        for field, shown in fields.items():
            if (stated := result.get(field)) != shown:
                self._reject(
                    f"the result has {field} {quoted(stated)}, but its certificate shows {quoted(shown)}"
                )

    def _reject(self, cause: str) -> None:
        if (error := f"certificate: {cause}") not in self.errors:
            self.errors.append(error)

    def _finding(self, evidence: object) -> Finding | None:
        """None for evidence that has no certificate, or one that fails."""
        match evidence:
            case {"kind": kind, "details": {"parts": list()}}:
                faults_before = len(self.errors + self.obstacles)
                parts = [self._finding(part) or self._by_counting(part) for part in pieces_of(evidence)]
                if kind not in CERTIFIED or len(self.errors + self.obstacles) > faults_before:
                    return None
                with self._reporting("the split run"):
                    return joined(parts)
            case {"kind": "checked-proof", "file": str(file), "details": dict(details)}:
                with self._reporting(f"the proof {file!r}"):
                    return self._by_proof(file, details)
            case {"kind": "checked-dual", "file": str(file)}:
                with self._reporting(f"the dual solution {file!r}"):
                    return self._by_dual(file)
            case {"discarded": True, **rest} if rest.keys() <= {"kind", "engine"}:
                pass  # a run without a folder checked it and kept nothing, and the result says so
            case {"kind": kind} if kind in CERTIFIED:
                self._reject(f"the evidence is {kind}, but it names no certificate to check")
        return None

    @contextmanager
    def _reporting(self, subject: str) -> Iterator[None]:
        try:
            yield
        except (CannotCheckError, OSError, MemoryError) as error:
            self.obstacles.append(f"could not check {subject}: {str(error) or 'there is not enough memory'}")
        except ProofError as error:
            self._reject(f"{subject} fails: {error}")

    def _by_proof(self, file: str, details: Mapping[str, Any]) -> Finding:
        from gridproof.pipeline.certificates.refutation import Refutation  # slow to load, and seldom needed

        puzzle, checking = self.instance.puzzle, self.checking
        refutation = Refutation(puzzle, self.folder / file, details, self.instance.settings.memory_limit_mb)
        if checking.proofs == "never":
            self._skipped_a_proof = True
            self.notes.append(f"the proof {file!r} and its formula match their digests; no checker was run")
        elif checking.proofs == "once" and refutation.was_checked_here(checking):
            self.notes.append(f"the proof {file!r} was checked earlier on this machine, for the same formula")
        else:
            # What the proof would show is compared with the result even if no checker can be run.
            with self._reporting(f"the proof {file!r}"):
                self.notes.append(f"the proof {file!r} was checked by {refutation.check(checking)}")
        if not is_rebuildable(details):
            self.notes.append(NOT_REBUILT.format(file=file))
        return finding_of(puzzle, refutation.encoding)

    def _by_dual(self, file: str) -> Finding:
        from gridproof.pipeline.verify.dual import check_dual

        if not self.instance.puzzle.criterion.maximises(R):
            raise ProofError("it bounds r from above, which is not the question")
        if not (self.folder / file).is_file():
            raise CannotCheckError("the file is missing")
        try:
            bound = check_dual(self.instance.puzzle.describe(), self.folder / file)
        except ValueError as error:
            raise ProofError(error) from None
        self.notes.append(f"the dual solution {file!r} was checked in exact arithmetic")
        return Finding(bound)

    def _by_counting(self, evidence: object) -> Finding | None:
        """A part whose answer met the simple bound needs no certificate."""
        puzzle = self.instance.puzzle
        least, most = counted_range(puzzle.describe())
        bound = {MAXIMISE: most, MINIMISE: least}.get(puzzle.criterion.sense)
        is_trivial = isinstance(evidence, Mapping) and evidence.get("kind") == "trivial"
        return Finding(puzzle.criterion.sense * bound) if is_trivial and bound is not None else None
