"""One result from the parts of a split instance.

An answer counts wherever it was found. A bound or a count holds for the whole instance only when every
part is there and all of them divided the same list of work.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gridproof.pipeline.engines.clock import Clock
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.loop.ledger import BY_COUNTING, Ledger
from gridproof.pipeline.loop.result import result_of
from gridproof.pipeline.records.kept_parts import load_parts
from gridproof.pipeline.results.evidence import Evidence, strength
from gridproof.pipeline.results.fields import (
    FIELDS,
    RESULT_FILE,
    Result,
    answer_in,
    is_finished,
    is_settled,
    part_folder,
    with_total_effort,
)
from gridproof.pipeline.store.aside import Say
from gridproof.pipeline.store.questions import same_division
from gridproof.pipeline.store.results import part_field, read_current_result
from gridproof.pipeline.store.run_folder import RunFolder
from gridproof.pipeline.workflow.merge_shapes import distinct_count, shape_notes

PART_FIELDS = ("status", "value", "lower", "upper", "count", "positions", "seconds", "stopped_by")
DIVIDED_DIFFERENTLY = (
    "The parts did not all divide the same list of work, so together they prove nothing. "
    "Delete those that another version of gridproof solved, from results/ and from records/parts/."
)


def merge_and_save(instance: Instance, path: Path, kept_parts: Path | None, command: str, say: Say) -> Result:
    folder = RunFolder(path, instance, say)
    with folder.opened():
        merged = merge_parts(instance, path, load_parts(kept_parts, instance) if kept_parts else {})
        folder.save(strongest := folder.strongest(merged | {"command": command}))
    return folder.shown(strongest)


def merge_parts(instance: Instance, folder: Path, kept: Mapping[int, Result] | None = None) -> Result:
    """`kept` holds settled parts from records/. One that is settled in `folder` too is taken from there."""
    slots = [_read_part(instance, folder, number) for number in range(instance.settings.parts)]
    for number, part in (kept or {}).items():
        if not is_settled(slots[number]):
            slots[number] = part
    parts = [with_total_effort(part) for part in slots if part]
    ledger = Ledger(instance, Clock(instance.settings.time_limit))
    for part in parts:
        _take_findings(ledger, part)
    if instance.puzzle.obstacle():
        ledger.refute(None, BY_COUNTING)
    elif not same_division(parts):
        ledger.note("notes", [DIVIDED_DIFFERENTLY])
    elif all(part and "cover" in part for part in slots):
        ledger.note("cover", parts[0]["cover"])
        (_merge_counts if ledger.is_count else _merge_bounds)(ledger, parts)

    if failures := [_failure(number, part) for number, part in enumerate(slots) if _has_failed(part)]:
        ledger.note("error", " ".join(failures))
    result = result_of(ledger)
    for name, field in FIELDS.items():
        if field.merge and (values := [one[name] for one in (*parts, ledger.notes) if name in one]):
            result[name] = field.merge(values)
    return result | {
        "stopped_by": "error" if failures else ledger.stopped_by or _why_open(parts),
        "history": _history(ledger, parts, result["seconds"]),
        "parts": [_part_summary(number, part) for number, part in enumerate(slots)],
    }


def _read_part(instance: Instance, folder: Path, number: int) -> Result | None:
    part = read_current_result(instance, folder / part_folder(number) / RESULT_FILE)
    return part if part and part.get("part") == part_field(instance, number) else None


def _take_findings(ledger: Ledger, part: Result) -> None:
    """What one part shows by itself about the whole instance."""
    for entry in part["answers"]:
        ledger.offer(answer_in(entry), entry["engine"])
    ledger.count_at_least(part["found"] or 0, "merge")
    evidence = _evidence(part, ledger.bound_side)
    if evidence and evidence.engine == "dual":  # it works on the whole instance in every part
        ledger.refute(_refuted_goal(ledger, [part]), evidence)


def _merge_bounds(ledger: Ledger, parts: list[Result]) -> None:
    if all(part["status"] == "infeasible" or part[ledger.bound_side] is not None for part in parts):
        ledger.refute(_refuted_goal(ledger, parts), _joint_evidence(parts, ledger.bound_side))


def _refuted_goal(ledger: Ledger, parts: list[Result]) -> int | None:
    """The easiest goal that none of these parts reaches."""
    bounds: list[int] = [part[ledger.bound_side] for part in parts if part["status"] != "infeasible"]
    return max(bounds, key=lambda bound: ledger.sense * bound) + ledger.sense if bounds else None


def _merge_counts(ledger: Ledger, parts: list[Result]) -> None:
    counts = [part["count"] for part in parts if part["count"] is not None]
    if len(counts) < len(parts):
        ledger.count_at_least(sum(counts), "merge")
        return
    ledger.finish_count(sum(counts), distinct_count(parts), _joint_evidence(parts, "upper"))
    ledger.notes |= shape_notes(parts)


def _evidence(part: Result, side: str) -> Evidence | None:
    """With its file named from the merged result's folder."""
    evidence = part["evidence"][side]
    if evidence and evidence.get("discarded"):  # the other parts' proofs cannot vouch for this one
        return Evidence("solver-claim", evidence["engine"])
    if evidence and "file" in evidence:
        evidence = evidence | {"file": (part_folder(part["part"]["number"]) / evidence["file"]).as_posix()}
    return Evidence(**evidence) if evidence else None


def _joint_evidence(parts: list[Result], side: str) -> Evidence:
    each = [evidence for part in parts if (evidence := _evidence(part, side))]
    weakest = min(each, key=lambda evidence: strength(evidence.describe()))
    return Evidence(weakest.kind, weakest.engine, details={"parts": [one.describe() for one in each]})


def _has_failed(part: Result | None) -> bool:
    return part is None or not is_finished(part)


def _failure(number: int, part: Result | None) -> str:
    if part is None:
        return f"Part {number} is missing."
    return f"Part {number} did not finish. {part.get('error', '')}".strip()


def _why_open(parts: list[Result]) -> str:
    reasons = {part["stopped_by"] for part in parts}
    return next((reason for reason in ("time_limit", "max_positions") if reason in reasons), "spent")


def _history(ledger: Ledger, parts: list[Result], seconds: float) -> list[dict[str, Any]]:
    """As if all parts had started together: answers when they came, and the joint bound at the end."""
    history = [
        change | {"seconds": 0 if change["engine"] == BY_COUNTING.engine else seconds}
        for change in ledger.history
        if ledger.is_count or change["side"] == ledger.bound_side
    ]
    finds = (change for part in parts for change in part["history"] if change["side"] == ledger.answer_side)
    best = None
    for change in sorted(finds, key=lambda change: change["seconds"]):
        if ledger.sense and (best is None or ledger.sense * (change["value"] - best) > 0):
            best = change["value"]
            history.append(change)
    return sorted(history, key=lambda change: change["seconds"])


def _part_summary(number: int, part: Result | None) -> dict[str, Any]:
    figures = {field: part[field] for field in PART_FIELDS} if part else {"status": "missing"}
    origin = {"kept_on": part["kept_on"]} if part and "kept_on" in part else {}
    return {"number": number, "finished": is_settled(part), **figures, **origin}
