"""Where a question stands, in words that claim no more than its result shows."""

from typing import NamedTuple

from gridproof.reports.site.report import Report
from gridproof.reports.words import Phrase, Rough

SIDES = ("lower", "upper")


class Standing(NamedTuple):
    state: str  # settled, impossible, open, several, estimated or failed
    ours: Phrase
    proven: Phrase | None
    evidence: list[Phrase]
    explanation: list[Phrase]
    comparison: str | None  # with the published value: beats, matches or trails


def standing_of(report: Report) -> Standing:
    return Standing(
        _state(report),
        _ours(report),
        _proven(report),
        _evidence(report),
        _explanation(report),
        _comparison(report),
    )


def is_second_solution_shown(report: Report) -> bool:
    return report.question.get("stop_after") is not None and _is_count(report) and len(report.answers) > 1


def _is_count(report: Report) -> bool:
    return bool(report.question["objective"] == "count")


def _state(report: Report) -> str:
    status = report.result["status"]
    if status in ("optimal", "infeasible"):
        return "settled" if status == "optimal" else "impossible"
    if report.result.get("error") or report.is_rejected:
        return "failed"
    if report.result.get("walk_estimate") and not report.answers:
        return "estimated"
    return "several" if is_second_solution_shown(report) else "open"


def _ours(report: Report) -> Phrase:
    result = report.result
    if result["status"] == "infeasible":
        return Phrase("ours.none")
    if result.get("count") is not None:
        return Phrase("ours.number", value=result["count"])
    if result.get("found"):
        return Phrase("ours.so_far", value=result["found"])
    if result.get("value") is not None:
        return Phrase("ours.number", value=result["value"])
    if _state(report) == "estimated":
        return Phrase("ours.size", value=Rough(result["walk_estimate"]["value"]))
    return Phrase("ours.found" if report.answers else "ours.nothing")


def _proven(report: Report) -> Phrase | None:
    lower, upper = map(report.result.get, SIDES)
    if lower is None:
        return None if upper is None else Phrase("range.at_most", upper=upper)
    if upper is None:
        return Phrase("range.at_least", lower=lower)
    return Phrase("range.exactly" if lower == upper else "range.between", lower=lower, upper=upper)


def _evidence(report: Report) -> list[Phrase]:
    by_side = report.result.get("evidence") or {}
    kinds = {evidence["kind"] for evidence in by_side.values() if evidence}
    ordered = sorted(kinds, key=lambda kind: (kind != "witness", kind))
    return [Phrase(f"evidence.{kind}.short") for kind in ordered]


def _explanation(report: Report) -> list[Phrase]:
    result, state = report.result, _state(report)
    if state == "settled" and _is_count(report):
        case = "unique" if result["count"] == 1 else "counted"
    elif state == "settled":
        case = "exists" if result.get("value") is None else "best"
    elif state == "open" and not (report.answers or result.get("found")):
        case = "nothing"
    elif state == "open":
        case = "uncounted" if _is_count(report) else "unproved"
    else:
        case = state
    phrases = [Phrase(f"explanation.{case}")]
    if state == "open" and _is_behind_record(report):
        phrases = [Phrase("explanation.behind_record")]
    if state == "open" and result.get("stopped_by"):
        phrases.append(Phrase(f"stopped.{result['stopped_by']}"))
    return phrases


def _is_behind_record(report: Report) -> bool:
    if report.on_record is None or _is_count(report):
        return False
    record, ours = report.on_record.value, report.result["value"]
    return not report.answers or (record is not None and _is_better(report, record, ours))


def _is_better(report: Report, value: int, other: int) -> bool:
    return value > other if report.question["objective"].startswith("max-") else value < other


def _comparison(report: Report) -> str | None:
    published, ours = (report.entry.published or {}).get("value"), report.result.get("value")
    if not isinstance(published, int):
        return None
    if published in (ours, report.result.get("count")):
        return "matches"
    if ours is None:
        return None
    return "beats" if _is_better(report, ours, published) else "trails"
