"""Reading the parts of a stored result."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.instance import PRESENTATION_KEYS

Result = dict[str, Any]
"""docs/results.md describes every field."""

READABLE_FORMATS = (1, 2)
RESULT_FILE = "result.json"
UNFINISHED = (None, "interrupted", "error")
EFFORT = ("seconds", "processor_seconds", "positions")
KEYS_THAT_KEEP_A_COVER = ("time_limit", "threads", "max_positions", *PRESENTATION_KEYS)


def part_folder(number: int) -> Path:
    """Relative to the folder of the merged result."""
    return Path("parts", str(number))


def answer_in(entry: Mapping[str, Any]) -> Answer:
    """The answer in a result, a record or an entry of `answers`; empty if there is none."""
    return {key: entry[key] for key in ("layout", "placements", "moves") if entry.get(key) is not None}


def is_finished(result: Result) -> bool:
    """Whether the run came to its own end. It need not have settled the question."""
    return result.get("stopped_by") not in UNFINISHED and "error" not in result


def total_of(result: Result, effort: str) -> float:
    """One measure of effort, with the runs that this one carried on from. 0 where it was not stored."""
    total: float = result.get(effort, 0) + result.get("earlier", {}).get(effort, 0)
    return round(total, 3)


def as_discarded(evidence: Mapping[str, Any]) -> dict[str, Any]:
    """For a certificate that was checked and not kept."""
    return {"kind": evidence["kind"], "engine": evidence["engine"], "discarded": True}


def division(instance: Mapping[str, Any]) -> dict[str, Any]:
    """Of a result's `instance`, all that may change which work falls to which part, and in what order."""
    return {key: value for key, value in instance.items() if key not in KEYS_THAT_KEEP_A_COVER}
