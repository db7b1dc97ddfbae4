"""The instances that more than one table uses."""

from collections.abc import Callable
from functools import cache
from typing import Any

from benchmarks.measure import Keys, run_trial
from gridproof.encodings.packing import Placement, placements_of

HALVES: dict[str, Callable[[Placement], Any]] = {
    "six pairs": lambda piece: piece.name,
    "one set": lambda piece: piece.set_index,
    "the lower half": lambda piece: -sum(y for _, y in piece.cells),
}


def packing(board: str | list[str], objective: str = "any", **keys: Any) -> Keys:
    return {"puzzle": "packing", "board": board, "objective": objective, "threads": 2} | keys


def crosses(seed: str, objective: str, **keys: Any) -> Keys:
    return {"puzzle": "crosses", "seed": seed, "objective": objective, "threads": 2} | keys


def name_of(keys: Keys) -> str:
    pieces = keys.get("title") or keys["pieces"]
    return f"{keys['board']}, {pieces if isinstance(pieces, str) else ' '.join(pieces)}, {keys['objective']}"


def half_given(half: str, objective: str) -> Keys:
    """12×12 with twelve pieces given, from a layout that the search finds now."""
    layout = _some_layout()
    pieces = sorted(placements_of(layout), key=HALVES[half])
    marks = {piece.name.lower() if piece.set_index else piece.name for piece in pieces[:12]}
    given = ["".join(mark if mark in marks else "." for mark in row) for row in layout]
    return packing("12x12", objective, given=given, title=f"{half} given")


@cache
def _some_layout() -> list[str]:
    layout: list[str] = run_trial("search", packing("12x12", max_positions=10**8)).result["layout"]
    return layout
