"""What one run found and searched, in sentences that its result bears out."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gridproof.pipeline.results.fields import total_of
from gridproof.reports.site.run import Run
from gridproof.reports.words import Phrase, Rough

MODEL_FORMATS = {"sat": "cnf", "ilp": "lp"}
SECONDS_IN = {"years": 365.25 * 86400, "days": 86400, "hours": 3600, "minutes": 60}


def outcome(run: Run) -> Phrase:
    """What the run itself reported, whatever is known from elsewhere."""
    result = run.result
    if run.entry.result is None:
        return Phrase("ours.not_run")
    if run.errors:
        return Phrase("ours.rejected")
    if result["status"] == "infeasible":
        return Phrase("ours.none")
    for field, key in (("count", "number"), ("found", "so_far")):
        if result.get(field):
            return Phrase(f"ours.{key}", value=result[field])
    if run.answers:
        value = run.answers[0].value
        return Phrase("ours.found") if value is None else Phrase("ours.number", value=value)
    if size := result.get("walk_estimate"):
        return Phrase("ours.size", value=Rough(size["value"]))
    return Phrase("ours.failed" if result.get("error") else "ours.nothing")


def formats_solved(run: Run) -> list[str]:
    """The formats of the models that the run's solvers worked on."""
    engines = {run.instance.settings.engine, *(step["engine"] for step in run.result.get("history", ()))}
    return [format for engine, format in MODEL_FORMATS.items() if engine in engines and run.has_result]


def searched(run: Run) -> Iterator[Phrase]:
    result = run.result
    kinds = {evidence["kind"] for evidence in (result.get("evidence") or {}).values() if evidence}
    if size := result.get("walk_estimate"):
        yield from _size(size)
    elif "exhaustive" in kinds:
        yield Phrase("searched.everything", positions=total_of(result, "positions"))
    elif result.get("cover") and (parts := result.get("parts")):
        yield Phrase("searched.some_parts", done=sum(part["finished"] for part in parts), total=len(parts))
    elif total_of(result, "positions"):
        yield Phrase("searched.positions", positions=total_of(result, "positions"))
    if (passes := result.get("passes")) and result["status"] != "optimal":
        yield _beams(passes)
    if seconds := total_of(result, "processor_seconds"):
        yield Phrase("searched.time", time=duration(seconds))


def duration(seconds: float) -> Phrase:
    for unit, length in SECONDS_IN.items():
        if seconds >= 2 * length:
            return Phrase(f"duration.{unit}", value=Rough(seconds / length))
    return Phrase("duration.seconds", value=Rough(seconds))


def _beams(passes: Sequence[Mapping[str, Any]]) -> Phrase:
    widths = [one["width"] for one in passes]
    narrowest, widest = min(widths), max(widths)
    return Phrase(
        "searched.beams",
        count=len(passes),
        widths=widest if narrowest == widest else Phrase("range.between", lower=narrowest, upper=widest),
        orders=", ".join(dict.fromkeys(one["scan_order"] for one in passes)),
        pieces=max(one["pieces"] for one in passes),
    )


def _size(size: Mapping[str, Any]) -> Iterator[Phrase]:
    positions = {key: Rough(size[key]) for key in ("value", "low", "high")}
    yield Phrase("searched.size", **positions, percent=round(100 * size["confidence"]))
    yield Phrase("searched.size_time", time=duration(size["processor_seconds"]))
    yield Phrase("searched.size_method", samples=size["samples"], order=size["scan_order"])
