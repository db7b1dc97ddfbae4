"""Holds a result's bounds, counts and status against what its certificates show."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from gridproof.encodings.model.encoding import Encoding
from gridproof.encodings.packing.objectives import R
from gridproof.encodings.puzzle import MAXIMISE, MINIMISE, Puzzle
from gridproof.pipeline.certificates.checking import CannotCheckError, Checking, ProofError
from gridproof.pipeline.certificates.names import pieces_of
from gridproof.pipeline.formats.messages import quoted
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.verify import check

CERTIFIED = ("checked-proof", "checked-dual")
NO_ANSWER = -math.inf
WHOLE = (0, 1)
REMARKS_THAT_ARE_CLAIMS = ("census", "every_width")


class Finding(NamedTuple):
    """What one piece of evidence shows about its part of the instance.

    No answer has a greater `merit`: its value, signed so that more is better, or 0 where there are no values.
    `remarks` are the further fields of a result that follow from it, where those are known.
    """

    merit: float
    answers: frozenset[str] = frozenset()
    shapes: frozenset[str] = frozenset()
    part: tuple[int, int] = WHOLE
    symmetry_breaking: bool = False
    remarks: Mapping[str, Any] | None = None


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
        fields = _fields_shown(self.instance, result, side, finding)
        if finding.remarks is not None:
            fields |= {key: finding.remarks.get(key) for key in REMARKS_THAT_ARE_CLAIMS if key in result}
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
                    return _joined(parts)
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
        return _finding_of(puzzle, refutation.encoding)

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
        least, most = puzzle.value_range()
        bound = {MAXIMISE: most, MINIMISE: least}.get(puzzle.criterion.sense)
        is_trivial = isinstance(evidence, Mapping) and evidence.get("kind") == "trivial"
        return Finding(puzzle.criterion.sense * bound) if is_trivial and bound is not None else None


def _finding_of(puzzle: Puzzle, encoding: Encoding) -> Finding:
    """What follows if the encoding has no solution."""
    query, sign, question = encoding.query, puzzle.criterion.sense, puzzle.describe()
    merits = [sign * (check(question, answer).value or 0) for answer in query.known]
    return Finding(
        max([NO_ANSWER if query.goal is None else sign * query.goal - 1, *merits]),
        frozenset(puzzle.identity(image) for answer in query.known for image in encoding.images(answer)),
        frozenset(map(encoding.shape_key, query.known)),
        query.part,
        query.symmetry_breaking,
        encoding.remarks(query.known),
    )


def _joined(parts: list[Finding | None]) -> Finding:
    """What the parts of a split run show together. Part n of N refutes every Nth cube, from the nth on."""
    findings = [finding for finding in parts if finding]
    if not parts or len(findings) < len(parts):
        raise ProofError("a part has no certificate")
    shares = [finding for finding in findings if finding.part != WHOLE]
    numbers = {finding.part for finding in shares}
    if len(numbers) < len(shares) or any(total != len(parts) for _, total in numbers):
        raise ProofError("its parts do not cover every cube")
    if len({finding.symmetry_breaking for finding in shares}) > 1:
        raise ProofError("its parts differ in symmetry breaking, so they may leave a gap")
    return Finding(
        max(finding.merit for finding in findings),
        frozenset[str]().union(*(finding.answers for finding in findings)),
        frozenset[str]().union(*(finding.shapes for finding in findings)),
    )


def _fields_shown(
    instance: Instance, result: Mapping[str, Any], side: str, finding: Finding
) -> dict[str, Any]:
    puzzle, sign = instance.puzzle, instance.puzzle.criterion.sense
    if puzzle.criterion.counts:
        count, status = len(finding.answers), "optimal" if finding.answers else "infeasible"
        return {"status": status, "count": count, side: count, "count_distinct": len(finding.shapes)}
    least, most = puzzle.value_range()
    worst = {MAXIMISE: least, MINIMISE: most}.get(sign)
    if finding.merit == NO_ANSWER or (worst is not None and finding.merit < sign * worst):
        return {"status": "infeasible", "value": None, side: None}
    if side != {MAXIMISE: "upper", MINIMISE: "lower"}.get(sign):
        return {"evidence": f"nothing about `{side}`"}
    bound, value = sign * int(finding.merit), result.get("value")
    return {
        side: bound,
        "status": "unknown" if value is None else "optimal" if value == bound else "feasible",
    }
