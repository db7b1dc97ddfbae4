"""What a certificate shows if it holds, and which fields of a result follow from that."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from gridproof.encodings.model.encoding import Encoding
from gridproof.encodings.puzzle import MAXIMISE, MINIMISE, Puzzle
from gridproof.pipeline.certificates.checking import ProofError
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.verify import check
from gridproof.pipeline.verify.counting import counted_range

NO_ANSWER = -math.inf
WHOLE = (0, 1)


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


def finding_of(puzzle: Puzzle, encoding: Encoding) -> Finding:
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


def joined(parts: list[Finding | None]) -> Finding:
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


def fields_shown(
    instance: Instance, result: Mapping[str, Any], side: str, finding: Finding
) -> dict[str, Any]:
    puzzle, sign = instance.puzzle, instance.puzzle.criterion.sense
    if puzzle.criterion.counts:
        count, status = len(finding.answers), "optimal" if finding.answers else "infeasible"
        return {"status": status, "count": count, side: count, "count_distinct": len(finding.shapes)}
    least, most = counted_range(puzzle.describe())
    worst = {MAXIMISE: least, MINIMISE: most}.get(sign)
    leaves_no_value = worst is not None and finding.merit < sign * worst
    if finding.merit == NO_ANSWER or (leaves_no_value and result.get("status") == "infeasible"):
        return {"status": "infeasible", "value": None, side: None}
    if side != {MAXIMISE: "upper", MINIMISE: "lower"}.get(sign):
        return {"evidence": f"nothing about `{side}`"}
    bound, value = sign * int(finding.merit), result.get("value")
    return {
        side: bound,
        "status": "unknown" if value is None else "optimal" if value == bound else "feasible",
    }
