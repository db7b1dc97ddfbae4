"""The keys that steer a run: one reader for each field of `Settings`, and where each one applies."""

from collections.abc import Callable, Mapping
from typing import Any

from gridproof.encodings.puzzle import NO_VALUE, Puzzle
from gridproof.pipeline.config.fields import Fields
from gridproof.pipeline.config.values import flag, one_of, seconds, whole
from gridproof.pipeline.instance import ENGINES, ILP_SOLVERS, SCAN_ORDERS, SEARCH_MODES

READERS: dict[str, Callable[[object], Any]] = {
    "engine": one_of(ENGINES),
    "time_limit": seconds,
    "random_seed": whole(0),
    "threads": whole(1, 1024),
    "max_positions": whole(1),
    "target": whole(0),
    "keep": whole(1, 10_000),
    "stop_after": whole(1),
    "beam_width": whole(1, 10**9),
    "search_mode": one_of(SEARCH_MODES),
    "scan_order": one_of(SCAN_ORDERS),
    "symmetry_breaking": flag,
    "ilp_solver": one_of(ILP_SOLVERS),
    "parts": whole(1, 10_000),
    "memory_limit_mb": whole(1, 10**8),
    "proof_limit_mb": whole(1, 10**8),
    "size_limit": whole(1, 10**6),
    "max_passes": whole(1),
}
PUZZLE_BY_KEY = {
    "beam_width": "packing",
    "max_passes": "packing",
    "scan_order": "packing",
    "size_limit": "crosses",
}


def read_settings(fields: Fields) -> dict[str, Any]:
    return {key: fields.get(key, read, None) for key, read in READERS.items() if key in fields}


def settings_for(puzzle: Puzzle, fields: Fields, defaults: Mapping[str, Any]) -> dict[str, Any]:
    """An instance's own key must fit its puzzle. A default that does not fit is meant for other instances."""
    own = read_settings(fields)
    for key, value in own.items():
        if cause := _misfit(key, value, puzzle):
            fields.refuse([key], cause)
    fitting = {key: value for key, value in defaults.items() if not _misfit(key, value, puzzle)}
    return fitting | own


def _misfit(key: str, value: object, puzzle: Puzzle) -> str | None:
    if PUZZLE_BY_KEY.get(key, puzzle.kind) != puzzle.kind:
        return f"this key is for `puzzle: {PUZZLE_BY_KEY[key]}` only"
    if (key, value) == ("search_mode", "estimate") and puzzle.kind != "packing":
        return "`estimate` is for `puzzle: packing` only"
    if key == "target" and puzzle.criterion.sense == NO_VALUE:
        return f"`objective: {puzzle.objective}` has no value to aim at"
    if key == "stop_after" and not puzzle.criterion.counts:
        return "this key is for `objective: count` only; `keep` stores several best answers"
    return None
