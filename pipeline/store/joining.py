"""Nothing weaker replaces something stronger, and only a contradiction takes a claim away."""

import math
from collections.abc import Iterable
from pathlib import Path

from gridproof.encodings.puzzle import Criterion
from gridproof.pipeline.errors import EngineError
from gridproof.pipeline.results.evidence import strength
from gridproof.pipeline.results.fields import ANSWER, COUNTS, FIELDS, FINDING, SIDES, Result, fields_of, first
from gridproof.pipeline.store.questions import same_division


def joined(criterion: Criterion, old: Result, new: Result, source: Path) -> Result:
    """`new`, with whatever is stronger in `old`, which is stored at `source`. Both are on one question."""
    if _is_beaten(criterion, new, by=old):
        raise EngineError(f"{source} holds a verified answer that the new result rules out")
    result = dict(new)
    _take_better_answers(criterion, old, result)
    if same_division([old, new]):  # parts that were dealt different work say nothing of each other
        if _is_beaten(criterion, old, by=new) or _counts_differ(old, new):
            stated = ", ".join(f"{name} {old[name]}" for name in ("status", *SIDES) if old[name] is not None)
            note = f"{source} claimed something false, which is dropped: {stated}."
            result["notes"] = [*new.get("notes", []), note]
        else:
            _take_stronger_claim(criterion, old, result)
    if result["answers"] and not _is_closed(result):
        is_met = not criterion.counts and result["lower"] == result["upper"]
        result["status"] = "optimal" if is_met else "feasible"
    return result


def is_stronger(criterion: Criterion, one: Result, other: Result) -> bool:
    """In some respect. Each of two results can be stronger than the other."""
    return any(rank(criterion, one) > rank(criterion, other) for rank in (_answer_rank, _claim_rank))


def _answer_rank(criterion: Criterion, result: Result) -> tuple[bool, int, int]:
    return bool(result["answers"]), criterion.sense * (result["value"] or 0), len(result["answers"])


def _claim_rank(criterion: Criterion, result: Result) -> tuple[bool, float, bool, tuple[bool, int]]:
    """First what is claimed, and then how well."""
    bound, evidence = result[criterion.bound_side], result["evidence"][criterion.bound_side]
    tightness = -math.inf if bound is None else -criterion.sense * bound
    figure = result["found"] or 0 if criterion.counts else tightness
    return _is_closed(result), figure, result["count_distinct"] is not None, strength(evidence)


def _is_closed(result: Result) -> bool:
    """Whether it says how many answers there are. Its evidence then stands on both sides."""
    return result["status"] == "infeasible" or result["count"] is not None


def _is_beaten(criterion: Criterion, claim: Result, by: Result) -> bool:
    """Whether the verified answers of one result show the other's claim to be false."""
    bound = claim[criterion.bound_side]
    if criterion.counts or bound is None:
        return _is_closed(claim) and len(by["answers"]) > (claim["count"] or 0)
    return by["value"] is not None and bool(criterion.sense * by["value"] > criterion.sense * bound)


def _counts_differ(one: Result, other: Result) -> bool:
    distinct = {one["count_distinct"], other["count_distinct"]} - {None}
    most_found = max(one["found"] or 0, other["found"] or 0)
    counts = {one["count"], other["count"]} - {None}
    return len(distinct) > 1 or any(count < most_found for count in counts)


def _take_better_answers(criterion: Criterion, old: Result, result: Result) -> None:
    sense, others = criterion.sense, old["answers"]
    if _answer_rank(criterion, old) > _answer_rank(criterion, result):
        others = result["answers"]
        result |= {name: old[name] for name in fields_of(ANSWER)}
        if not criterion.counts:
            _take_sides(old, result, [side for side in SIDES if side != criterion.bound_side or not sense])
    if sense and (best := result["answers"]):
        # An answer that is worse than all of these cannot repeat any of them.
        worse = [one for one in others if sense * one["value"] < sense * best[-1]["value"]]
        result["answers"] = [*best, *worse][: max(len(best), len(others))]


def _take_stronger_claim(criterion: Criterion, old: Result, result: Result) -> None:
    old_rank, new_rank = _claim_rank(criterion, old), _claim_rank(criterion, result)
    if old_rank > new_rank:
        result |= {name: old[name] for name in ("status", *COUNTS)}
        _take_sides(old, result, [criterion.bound_side] if criterion.sense and not _is_closed(old) else SIDES)
    for name, field in FIELDS.items():
        if field.lasts or field.role is FINDING:
            # A finding stays only beside a claim that says as much as its own did.
            ranks = [(result, new_rank[:2]), (old, old_rank[:2])]
            holders = [one for one, rank in ranks if field.lasts or rank == max(old_rank, new_rank)[:2]]
            values = [one[name] for one in holders if name in one]
            result.pop(name, None)
            result |= {name: (field.merge or first)(values)} if values else {}
    if result["count"] is not None:
        result.pop("estimate", None)


def _take_sides(source: Result, result: Result, sides: Iterable[str]) -> None:
    """With their evidence and their history."""
    for side in sides:
        history = [change for change in result["history"] if change["side"] != side]
        history += [change for change in source["history"] if change["side"] == side]
        result["history"] = sorted(history, key=lambda change: change["seconds"])
        result[side] = source[side]
        result["evidence"] = result["evidence"] | {side: source["evidence"][side]}
