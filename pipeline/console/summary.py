"""A result for a person to read."""

from collections.abc import Iterator, Sequence
from typing import Any

from gridproof.pipeline.console.table import aligned, figure
from gridproof.pipeline.formats.answers import answer_text
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.results.fields import Result

ANSWERS_SHOWN = 10
LAYER_COLUMNS = ("pieces", "rated", "dead", "merged", "kept")


def summary(instance: Instance, result: Result) -> str:
    answers = result["answers"]
    blocks = ["\n".join(_facts(result))]
    for number, answer in enumerate(answers[:ANSWERS_SHOWN], 1):
        value = "" if answer["value"] is None else f", value {answer['value']}"
        heading = [f"answer {number}{value}"] if len(answers) > 1 else []
        rows = answer_text(instance.puzzle.describe(), answer).splitlines()
        blocks.append("\n".join(heading + rows))
    if len(answers) > ANSWERS_SHOWN:
        blocks.append(f"--json prints all {len(answers)} answers.")
    if instance.settings.beam_width and result.get("layers"):
        blocks.append(_layer_table(result["layers"]))
    return "\n\n".join(blocks)


def sweep_table(members: Sequence[Instance], results: Sequence[Result | None]) -> str:
    """A seed is shown too, since its member's name may be only a number."""
    rows = [("instance", "value or count", "status", "seed")]
    for member, result in zip(members, results, strict=True):
        seed = "/".join(member.puzzle.describe().get("seed", ()))
        status = str(result.get("error", result["status"])) if result else "not finished"
        rows.append((member.name, (result and figure(result)) or "-", status, seed))
    has_seeds = any(seed for *_, seed in rows[1:])
    return aligned(rows if has_seeds else [row[:-1] for row in rows])


def headline(result: Result) -> str:
    value = "" if result["value"] is None else f", value {result['value']}"
    return f"{result['name']}: {result['status']}{value}"


def _facts(result: Result) -> Iterator[str]:
    yield headline(result)
    if result["count"] is not None:
        distinct = result["count_distinct"]
        yield f"count: {result['count']}" + ("" if distinct is None else f" ({distinct} up to symmetry)")
    elif result["found"] is not None:
        yield f"found so far: {result['found']}"
    if result["count"] is not None or result["status"] == "infeasible":
        yield f"evidence: {_source(result['evidence']['upper'])}"
    elif result["found"] is None:
        for side in ("lower", "upper"):
            if result[side] is not None:
                yield f"{side} bound: {result[side]} ({_source(result['evidence'][side])})"
    if estimate := result.get("estimate"):
        interval = f"{estimate['confidence']:.0%} interval {estimate['low']:.3g} to {estimate['high']:.3g}"
        yield f"estimate, not a count: {estimate['value']:.3g} ({interval})"
    if size := result.get("walk_estimate"):
        interval = f"{size['confidence']:.0%} interval {size['low']:.2g} to {size['high']:.2g}"
        seconds = f"about {size['processor_seconds']:.2g} processor seconds"
        yield f"an exhaustive search, by sampling: {size['value']:.2g} positions ({interval}), {seconds}"
    if unplayable := result.get("unplayable"):
        yield "never playable: " + " ".join(f"({x}, {y})" for x, y in unplayable)
    yield from (f"{key}: {result[key]}" for key in ("reason", "error") if result.get(key))
    yield from (f"limit: {sentence}" for sentence in result.get("limits", []))
    yield f"{result['seconds']:.1f} s, {result['positions']:,} positions, stopped by: {result['stopped_by']}"


def _source(evidence: dict[str, Any]) -> str:
    return ", ".join(evidence[key] for key in ("kind", "engine", "file") if key in evidence)


def _layer_table(layers: list[dict[str, int]]) -> str:
    rows = [LAYER_COLUMNS, *([f"{layer[column]:,}" for column in LAYER_COLUMNS] for layer in layers)]
    return "\n".join("".join(cell.rjust(13) for cell in row) for row in rows)
