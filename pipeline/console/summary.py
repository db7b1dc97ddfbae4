"""A result for a person to read."""

from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any

from gridproof.pipeline.certificates.checking import CHECKER_VARIABLE, Checking
from gridproof.pipeline.formats.answers import answer_text
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.results.fields import Result
from gridproof.pipeline.results.wording import status_word

ANSWERS_SHOWN = 10
LAYER_COLUMNS = ("pieces", "rated", "dead", "merged", "kept")
SLOW_CHECKER = (
    "this system has no compiled proof checker, so proofs are checked in Python, many times more slowly. "
    f"{CHECKER_VARIABLE} names an outside one."
)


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


def headline(result: Result) -> str:
    value = "" if result["value"] is None else f", value {result['value']}"
    return f"{result['name']}: {status_word(result)}{value}"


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
        yield f"estimate, not a count: {estimate['value']:.3g} ({_interval(estimate, digits=3)})"
    if size := result.get("walk_estimate"):
        interval = _interval(size, digits=2)
        seconds = f"about {size['processor_seconds']:.2g} processor seconds"
        yield f"an exhaustive search, by sampling: {size['value']:.2g} positions ({interval}), {seconds}"
    if unplayable := result.get("unplayable"):
        yield "never playable: " + " ".join(f"({x}, {y})" for x, y in unplayable)
    yield from (f"{key}: {result[key]}" for key in ("reason", "error") if result.get(key))
    yield from (f"limit: {sentence}" for sentence in result.get("limits", []))
    if _is_checked_slowly(result):
        yield f"note: {SLOW_CHECKER}"
    yield f"{result['seconds']:.1f} s, {result['positions']:,} positions, stopped by: {result['stopped_by']}"


def _is_checked_slowly(result: Result) -> bool:
    """A claim of the SAT engine counts too, since the check may have run out of time."""
    sources = filter(None, (result["evidence"] or {}).values())
    has_proof = any(one.get("engine") == "sat" and one["kind"] != "witness" for one in sources)
    return has_proof and not find_spec("cdclkit_native") and not Checking().outside_checker


def _interval(estimate: dict[str, Any], digits: int) -> str:
    if estimate["low"] is None:
        return "no interval: a few layouts carry most of the weight, so it may be far too low"
    return (
        f"{estimate['confidence']:.0%} interval {estimate['low']:.{digits}g} to {estimate['high']:.{digits}g}"
    )


def _source(evidence: dict[str, Any]) -> str:
    return ", ".join(evidence[key] for key in ("kind", "engine", "file") if key in evidence)


def _layer_table(layers: list[dict[str, int]]) -> str:
    rows = [LAYER_COLUMNS, *([f"{layer[column]:,}" for column in LAYER_COLUMNS] for layer in layers)]
    return "\n".join("".join(cell.rjust(13) for cell in row) for row in rows)
