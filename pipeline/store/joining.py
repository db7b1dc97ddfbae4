"""Nothing weaker replaces something stronger, and only a contradiction takes a claim away."""

import math
from collections.abc import Iterable
from pathlib import Path

from gridproof.encodings.puzzle import Criterion
from gridproof.pipeline.errors import EngineError
from gridproof.pipeline.results.evidence import strength
from gridproof.pipeline.results.fields import ANSWER, COUNTS, FIELDS, FINDING, SIDES, Result, fields_of
from gridproof.pipeline.store.questions import same_division


def joined(criterion: Criterion, old: Result, new: Result, source: Path) -> Result:
    """`new`, with whatever is stronger in `old`, which is stored at `source`. Both are on one question."""
    if _is_beaten(criterion, new, by=old):
        raise EngineError(f"{source} holds a verified answer that the new result rules out")
    result = dict(new)
    _take_better_answers(criterion, old, result)
    if not same_division([old, new]):  # parts that were dealt different work say nothing of each other
        return result
    if _is_beaten(criterion, old, by=new) or _counts_differ(old, new):
        stated = (f"{name} {old[name]}" for name in ("status", criterion.bound_side, "found") if old[name])
        note = f"{source} claimed something false, which is dropped: {', '.join(stated)}."
        return result | {"notes": [*new.get("notes", []), note]}
    _take_stronger_claim(criterion, old, result)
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
    others = old["answers"]
    if _answer_rank(criterion, old) > _answer_rank(criterion, result):
        others = result["answers"]
        result |= {name: old[name] for name in fields_of(ANSWER)}
        if not criterion.counts:
            _take_sides(
                criterion, old, result, set(SIDES) - {criterion.bound_side if criterion.sense else None}
            )
    if best := result["answers"]:
        # An answer that is worse than all of these cannot repeat any of them.
        worse = [
            one
            for one in others
            if criterion.sense and criterion.sense * (one["value"] - best[-1]["value"]) < 0
        ]
        result["answers"] = [*best, *worse][: max(len(best), len(others))]


def _take_stronger_claim(criterion: Criterion, old: Result, result: Result) -> None:
    old_rank, new_rank = _claim_rank(criterion, old), _claim_rank(criterion, result)
    if old_rank > new_rank:
        for name in fields_of(FINDING):
            if old_rank[:2] > new_rank[:2] and not FIELDS[name].lasts:
                result.pop(name, None)
        result |= {name: old[name] for name in ("status", *COUNTS)}
        is_one_sided = criterion.sense and not _is_closed(old)
        _take_sides(criterion, old, result, [criterion.bound_side] if is_one_sided else SIDES)
    for name, field in FIELDS.items():
        if name in old and (field.lasts or (field.role is FINDING and old_rank[:2] >= new_rank[:2])):
            values = [one[name] for one in (result, old) if name in one]
            result[name] = field.merge(values) if field.merge else values[0]
    if result["count"] is not None:
        result.pop("estimate", None)


def _take_sides(criterion: Criterion, source: Result, result: Result, sides: Iterable[str]) -> None:
    """With their evidence and their history."""
    for side in sides:
        history = [change for change in result["history"] if change["side"] != side]
        history += [change for change in source["history"] if change["side"] == side]
        result["history"] = sorted(history, key=lambda change: change["seconds"])
        result[side] = source[side]
        result["evidence"] = result["evidence"] | {side: source["evidence"][side]}
    if not criterion.counts and not _is_closed(result):
        is_met = result["lower"] == result["upper"]
        result["status"] = ("optimal" if is_met else "feasible") if result["answers"] else "unknown"
