"""The instances that more than one table uses."""

from functools import cache
from typing import Any

from benchmarks.measure import Keys, run_trial
from gridproof.encodings.packing import placements_of

SMALL_BOARDS = [("6x6", list("LPU")), ("7x7", "tetrominoes"), ("7x7", list("LPTU"))]


def packing(board: str, objective: str = "any", **keys: Any) -> Keys:
    return {"puzzle": "packing", "board": board, "objective": objective, "threads": 2} | keys


def crosses(seed: str, objective: str, **keys: Any) -> Keys:
    return {"puzzle": "crosses", "seed": seed, "objective": objective, "threads": 2} | keys


def name_of(keys: Keys) -> str:
    pieces = keys.get("pieces", "half given" if "given" in keys else "pentominoes")
    return f"{keys['board']}, {pieces if isinstance(pieces, str) else ' '.join(pieces)}, {keys['objective']}"


@cache
def upper_half() -> list[str]:
    """The twelve highest pieces of a 12×12 layout that the search finds now."""
    layout = run_trial("search", packing("12x12", max_positions=10**8)).result["layout"]
    pieces = sorted(placements_of(layout), key=lambda piece: sum(y for _, y in piece.cells))
    marks = {piece.letter.lower() if piece.colour else piece.letter for piece in pieces[:12]}
    return ["".join(mark if mark in marks else "." for mark in row) for row in layout]
