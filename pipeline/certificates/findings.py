"""Holds a result's bounds, counts and status against what its certificates show."""

import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from gridproof.encodings.packing.objectives import R
from gridproof.encodings.puzzle import MAXIMISE, MINIMISE
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.verify import check

CERTIFIED_KINDS = ("checked-proof", "checked-dual")
NO_ANSWER = -math.inf


class Finding(NamedTuple):
    """What one piece of evidence shows about its part of the instance.

    No answer has a greater `merit`: its value, signed so that more is better, or 0 where there are no values.
    """

    merit: float
    answers: frozenset[str] = frozenset()
    shapes: frozenset[str] = frozenset()
    part: tuple[int, int] = (0, 1)
    symmetry_breaking: bool = False


class ClaimError(Exception):
    pass


def recheck(
    instance: Instance, result: dict[str, Any], folder: Path, checker: str | None = None
) -> list[str]:
    """What is wrong with the result's certificates; nothing, if it has none. `folder` holds the result."""
    sides = result.get("evidence") or {}
    if not isinstance(sides, Mapping):
        return ["certificate: `evidence` is not a mapping"]
    errors: list[str] = []
    findings: dict[str, Finding | None] = {}
    for side in ("lower", "upper"):
        # An infeasible result, like a count, has the same evidence on both sides.
        key = repr(evidence := sides.get(side))
        try:
            if key not in findings:
                findings[key] = None
                findings[key] = Examiner(instance, folder, checker).finding(evidence)
        except ClaimError as error:
            errors.append(str(error))
        if finding := findings[key]:
            errors += _mismatches(instance, result, side, finding)
    return [f"certificate: {error}" for error in dict.fromkeys(errors)]


class Examiner(NamedTuple):
    instance: Instance
    folder: Path
    checker: str | None

    def finding(self, evidence: object) -> Finding | None:
        """None for evidence that claims no certificate."""
        match evidence:
            case {"kind": kind, "details": {"parts": list(parts)}}:
                findings = [self.finding(part) or self._by_counting(part) for part in parts]
                return _joined(findings) if kind in CERTIFIED_KINDS else None
            case {"kind": "checked-proof", "file": str(file), "details": dict(details)}:
                return self._by_proof(file, details)
            case {"kind": "checked-dual", "file": str(file)}:
                return self._by_dual(file)
            case {"discarded": True, **rest} if rest.keys() <= {"kind", "engine"}:
                return None  # a run without a folder checked it and kept nothing, and the result says so
            case {"kind": kind} if kind in CERTIFIED_KINDS:
                raise ClaimError(f"the evidence is {kind}, but it names no certificate to check")
        return None

    def _by_proof(self, file: str, details: Mapping[str, Any]) -> Finding:
        # The encoders load slowly, and most results have no proof.
        from gridproof.pipeline.certificates.drat import ProofError
        from gridproof.pipeline.certificates.refutation import check_refutation

        puzzle, settings = self.instance.puzzle, self.instance.settings
        try:
            encoding = check_refutation(puzzle, settings, self.folder / file, details, self.checker)
        except ProofError as error:
            raise ClaimError(f"the proof {file!r} fails: {error}") from None
        query, sign, question = encoding.query, puzzle.criterion.sense, puzzle.describe()
        if query.goal is not None and not sign:
            raise ClaimError(f"the proof {file!r} is about a value, and this objective has none")
        merits = [sign * (check(question, answer).value or 0) for answer in query.known]
        return Finding(
            max([NO_ANSWER if query.goal is None else sign * query.goal - 1, *merits]),
            frozenset(puzzle.identity(image) for answer in query.known for image in encoding.images(answer)),
            frozenset(map(encoding.shape_key, query.known)),
            query.part,
            query.symmetry_breaking,
        )

    def _by_dual(self, file: str) -> Finding:
        from gridproof.pipeline.verify.dual import check_dual

        if not self.instance.puzzle.criterion.maximises(R):
            raise ClaimError(f"the dual solution {file!r} bounds r from above, which is not the question")
        try:
            return Finding(check_dual(self.instance.puzzle.describe(), self.folder / file))
        except (ValueError, OSError) as error:
            raise ClaimError(f"the dual solution {file!r} fails: {error}") from None

    def _by_counting(self, evidence: object) -> Finding | None:
        """A part whose answer met the simple bound needs no certificate."""
        puzzle = self.instance.puzzle
        least, most = puzzle.value_range()
        bound = {MAXIMISE: most, MINIMISE: least}.get(puzzle.criterion.sense)
        is_trivial = isinstance(evidence, Mapping) and evidence.get("kind") == "trivial"
        return Finding(puzzle.criterion.sense * bound) if is_trivial and bound is not None else None


def _joined(parts: list[Finding | None]) -> Finding:
    """What the parts of a split run show together. Part n of N refutes every Nth cube, from the nth on."""
    findings = [finding for finding in parts if finding]
    if not parts or len(findings) < len(parts):
        raise ClaimError("a part of the split run has no certificate")
    shares = [finding for finding in findings if finding.part != (0, 1)]
    numbers = {finding.part for finding in shares}
    if len(numbers) < len(shares) or any(total != len(parts) for _, total in numbers):
        raise ClaimError("the parts of the split run do not cover every cube")
    if len({finding.symmetry_breaking for finding in shares}) > 1:
        raise ClaimError("the parts of the split run differ in symmetry breaking, so they may leave a gap")
    return Finding(
        max(finding.merit for finding in findings),
        frozenset[str]().union(*(finding.answers for finding in findings)),
        frozenset[str]().union(*(finding.shapes for finding in findings)),
    )


def _mismatches(instance: Instance, result: Mapping[str, Any], side: str, finding: Finding) -> Iterator[str]:
    if finding.part != (0, 1):
        number, total = finding.part
        yield f"the proof covers only part {number + 1} of {total} of the instance"
        return
    for field, shown in _fields_shown(instance, result, side, finding).items():
        if result.get(field) != shown:
            yield f"the result has {field} {result.get(field)!r}, but its certificate shows {shown!r}"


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
