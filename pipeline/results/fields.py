"""Every field of a result, declared once.

Its reader, its place in the audit, what a later run or a merge does with it, and its row in docs/results.md
all follow from the declaration. The result itself is a plain dict.
"""

import sys
from collections.abc import Callable, Mapping
from enum import Enum, auto
from pathlib import Path
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.results.evidence import Evidence

Result = dict[str, Any]

FORMAT = 2
READABLE_FORMATS = (1, FORMAT)
RESULT_FILE = "result.json"
SIDES = ("lower", "upper")
COUNTS = ("count", "count_distinct", "found")
EFFORT = ("seconds", "processor_seconds", "positions")
UNFINISHED = (None, "interrupted", "error")

# A count can have more digits than Python reads or prints by default.
MOST_DIGITS = 100_000
if 0 < sys.get_int_max_str_digits() < MOST_DIGITS:
    sys.set_int_max_str_digits(MOST_DIGITS)


class Role(Enum):
    QUESTION = auto()  # says what was asked; always checked
    ANSWER = auto()  # belongs to the best answers; always checked
    CLAIM = auto()  # is as good as its evidence
    FINDING = auto()  # came out of the same work as the claim, and stands or falls with it
    RUN = auto()  # says how the result came about, and nothing about the puzzle


QUESTION, ANSWER, CLAIM, FINDING, RUN = Role


def first(values: list[Any]) -> Any:
    return values[0]


def total(values: list[float]) -> float:
    return round(sum(values), 3)


def union(lists: list[list[Any]]) -> list[Any]:
    return list({repr(entry): entry for entries in lists for entry in entries}.values())


class Field(NamedTuple):
    form: Any  # a type that msgspec understands
    role: Role
    meaning: str
    merge: Callable[[list[Any]], Any] | None = None  # of the parts' values; None if left out or worked out
    lasts: bool = False  # a later run keeps it, whatever becomes of the claim


Side = Literal["lower", "upper"]
Object = dict[str, Any]


class Change(Struct):
    seconds: float
    engine: str
    side: Side
    value: int


class Effort(Struct):
    seconds: float
    positions: float
    processor_seconds: float = 0


class Estimate(Struct):
    value: float
    low: float | None
    high: float | None
    confidence: float
    samples: float
    method: str


class WalkEstimate(Estimate):
    scan_order: str
    processor_seconds: float


class Layer(Struct):
    pieces: int
    rated: int
    dead: int
    merged: int
    kept: int


class Pass(Struct):
    scan_order: str
    width: int
    goal: int | None
    pieces: int


class CensusRow(Struct):
    size: int
    count: int
    distinct: int
    mirror: int
    central: int
    quarter: int


class PartNumber(Struct):
    number: int
    total: int


class PartOutcome(Struct):
    number: int
    finished: bool
    status: str


class Division(Struct, frozen=True):
    scheme: str
    fingerprint: str
    units: int


OF_EVERY_RESULT = {
    "format": Field(int, QUESTION, f"`{FORMAT}`. Format 1 is converted as it is read."),
    "name": Field(str, RUN, "the instance's name"),
    "status": Field(
        Literal["optimal", "feasible", "infeasible", "unknown"],
        CLAIM,
        "`optimal`: settled. `feasible`: an answer, not known to be best. `infeasible`: shown to have none. "
        "`unknown`: no answer was found.",
    ),
    "value": Field(int | None, ANSWER, "the best answer's value; null if there is none"),
    "lower": Field(int | None, CLAIM, "a proven lower bound on the best value or the count, or null"),
    "upper": Field(int | None, CLAIM, "likewise an upper bound"),
    "evidence": Field(
        dict[Side, Evidence | None] | None,
        CLAIM,
        "for `lower` and `upper`: null, or [`kind`](evidence.md), `engine`, and perhaps `file`, `details` or "
        "`discarded`. For `infeasible` and a finished count, both are the same.",
    ),
    "layout": Field(Any, ANSWER, "packing: the best answer's rows, or layers; null if letters cannot say it"),
    "placements": Field(
        Any, ANSWER, 'packing: its pieces, each as `{"piece": "P", "set": 1, "cells": [[x, y], ...]}`'
    ),
    "moves": Field(
        Any, ANSWER, "crosses and growth: `[x, y]` in playing order, from the picture's top left, y down"
    ),
    "answers": Field(list[Object], ANSWER, "the kept answers, best first, each with `value` and `engine`"),
    "count": Field(int | None, CLAIM, "a finished count, on the fixed grid"),
    "count_distinct": Field(int | None, CLAIM, "the same up to symmetry, if the engine can tell"),
    "found": Field(int | None, CLAIM, "for a count: how many different answers were really met"),
    "positions": Field(int, RUN, "positions that the search rated or visited", total),
    "seconds": Field(float, RUN, "wall time, less any spent only compiling; of parts, the longest", max),
    "processor_seconds": Field(float, RUN, "processor time, over all threads, solvers and parts", total),
    "stopped_by": Field(
        str | None,
        RUN,
        "`settled`, `target`, `stop_after`, `time_limit`, `max_positions`, `interrupted`, `error`, or "
        "`spent` when no engine had more to try; null while the run goes on",
    ),
    "history": Field(list[Change], RUN, "each change of a bound: `seconds`, `engine`, `side` and `value`"),
    "instance": Field(Object, QUESTION, "the instance with clean pictures; it loads again"),
    "instance_hash": Field(str, RUN, "SHA-256 of all that an engine reads"),
    "puzzle_hash": Field(str, QUESTION, "SHA-256 of the question alone"),
    "versions": Field(
        Object, RUN, "of `gridproof`, its `encoding`, Python and the libraries; `source` is the code's digest"
    ),
    "random_seed": Field(int | None, RUN, "the seed that the run used"),
}
OF_SOME_RESULTS = {
    "reason": Field(str, FINDING, "why the instance is `infeasible`, in words", first),
    "error": Field(str, RUN, "why the job failed; the status is that of the work saved until then"),
    "crashes": Field(list[str], RUN, "a sentence for each engine that failed while others went on", union),
    "limits": Field(list[str], RUN, "a sentence for each limit that cut the work short", union),
    "notes": Field(list[str], RUN, "sentences on anything else, such as an overruled bound", union),
    "earlier": Field(Effort, RUN, "the seconds and positions of the runs that this one carried on from"),
    "command": Field(str | None, RUN, "the command that repeats the run"),
    "seal": Field(str, RUN, "in a saved result: a digest that catches an accidental edit"),
    "unplayable": Field(Any, FINDING, "for `order`: the crosses that can never be played", first),
    "estimate": Field(
        Estimate,
        FINDING,
        "an unfinished count's sampled size, which is no bound: `value`, `low`, `high`, `confidence`, "
        "`samples`, `method`, each pass's `totals` and `widths`, and `effective_layouts`. `low` and `high` "
        "are null if a few layouts dominate.",
        lasts=True,
    ),
    "walk_estimate": Field(
        WalkEstimate,
        FINDING,
        "for `search_mode: estimate`: the same for an exhaustive search's positions, with `scan_order`, "
        "`positions_per_second` and `processor_seconds`",
        lasts=True,
    ),
    "passes": Field(
        list[Pass],
        RUN,
        "each wide beam pass: `scan_order`, `width`, `goal`, `random_seed`, and the most `pieces` placed",
        union,
        lasts=True,
    ),
    "layers": Field(
        list[Layer],
        RUN,
        "the last beam pass, by layer: `pieces` placed, positions `rated`, `dead`, `merged` and `kept`",
        first,
        lasts=True,
    ),
    "every_width": Field(bool, FINDING, "for refuted growth: whether the proof holds for any width"),
    "census": Field(
        list[CensusRow],
        FINDING,
        "crosses by `size`: `count`, `distinct`, and how many are `mirror`, `central` or `quarter` symmetric",
    ),
    "gallery": Field(
        list[Object], FINDING, "a complete position for each shape: `moves`, `size`, `symmetry` and `count`"
    ),
    "part": Field(PartNumber, FINDING, "in a part of a split run: its `number`, and the `total`"),
    "cover": Field(Division, FINDING, "the division of a split run's work", lasts=True),
    "parts": Field(list[PartOutcome], RUN, "in a merged result: how each part ended, and any `kept_on` date"),
    "shape_keys": Field(list[str], FINDING, "in a part: its shapes, from which `count_distinct` is merged"),
    "distinct_share": Field(tuple[int, int], FINDING, "or else its share of that figure, as a fraction"),
}
FIELDS = OF_EVERY_RESULT | OF_SOME_RESULTS


def fields_of(*roles: Role) -> list[str]:
    return [name for name, field in FIELDS.items() if field.role in roles]


def part_folder(number: int) -> Path:
    """Relative to the folder of the merged result."""
    return Path("parts", str(number))


def answer_in(entry: Mapping[str, Any]) -> Answer:
    """The answer in a result, a record or an entry of `answers`; empty if there is none."""
    return {key: entry[key] for key in ("layout", "placements", "moves") if entry.get(key) is not None}


def is_finished(result: Result) -> bool:
    """Whether the run came to its own end. It need not have settled the question."""
    return result.get("stopped_by") not in UNFINISHED and "error" not in result


def is_settled(result: Result | None) -> bool:
    return result is not None and result["status"] in ("optimal", "infeasible") and is_finished(result)


def total_of(result: Result, effort: str) -> float:
    """One measure of effort, with the runs that this one carried on from."""
    return total([result.get(effort, 0), result.get("earlier", {}).get(effort, 0)])


def with_total_effort(result: Result) -> Result:
    """As if one run had done it all."""
    own = {name: value for name, value in result.items() if name != "earlier"}
    return own | {effort: total_of(result, effort) for effort in EFFORT}
