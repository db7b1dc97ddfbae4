"""The complete positions that a solver has listed, by size and by shape."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from gridproof.encodings.grid import (
    HALF_TURN,
    QUARTER_TURN,
    REFLECTIONS,
    Cell,
    Shape,
    normalised,
    orientations,
)
from gridproof.encodings.puzzle import Answer

TURNS_BY_SYMMETRY = {"mirror": REFLECTIONS, "central": (HALF_TURN,), "quarter": (QUARTER_TURN,)}
GALLERY_SIZE = 300


def moves_of(answer: Answer) -> list[Cell]:
    return [(x, y) for x, y in answer["moves"]]


def shape_key(position: Shape) -> str:
    return " ".join(f"{x},{y}" for x, y in min(map(sorted, orientations(position))))


def symmetries_of(position: Shape) -> list[str]:
    shape = normalised(position)
    return [
        kind
        for kind, turns in TURNS_BY_SYMMETRY.items()
        if any(orientations(position, [turn]) == (shape,) for turn in turns)
    ]


def census_of(seed: Shape, answers: Iterable[Answer]) -> dict[str, Any]:
    """The `census` and `gallery` of a result. A gallery that is cut short keeps the most symmetric shapes."""
    shapes: dict[str, dict[str, Any]] = {}
    for answer in answers:
        position = seed.union(moves_of(answer))
        entry: dict[str, Any] = answer | {
            "size": len(position),
            "symmetry": symmetries_of(position),
            "count": 0,
        }
        shapes.setdefault(shape_key(position), entry)["count"] += 1
    rows: dict[int, Counter[str]] = defaultdict(Counter)
    for entry in shapes.values():
        rows[entry["size"]].update(dict.fromkeys(["count", *entry["symmetry"]], entry["count"]), distinct=1)
    columns = ("count", "distinct", *TURNS_BY_SYMMETRY)
    shown = sorted(shapes.values(), key=lambda entry: -len(entry["symmetry"]))[:GALLERY_SIZE]
    return {
        "census": [{"size": size} | {name: rows[size][name] for name in columns} for size in sorted(rows)],
        "gallery": sorted(shown, key=lambda entry: -entry["size"]),
    }
