"""The little geometry that both searches need."""

from collections.abc import Collection, Iterable, Sequence
from itertools import product
from typing import Any

Point = tuple[Any, Any]  # x and y, or an array of each
Cell = tuple[int, int]
Cells = frozenset[Cell]
Turn = tuple[int, int, bool]
"""The signs to give x and y, and whether they then change places."""

TURNS: list[Turn] = list(product((1, -1), (1, -1), (False, True)))
UNTURNED: Turn = (1, 1, False)
HALF_TURN: Turn = (-1, -1, False)


def is_reflection(turn: Turn) -> bool:
    x_sign, y_sign, swaps = turn
    return (x_sign != y_sign) != swaps


def turned(point: Point, turn: Turn) -> Point:
    x_sign, y_sign, swaps = turn
    x, y = x_sign * point[0], y_sign * point[1]
    return (y, x) if swaps else (x, y)


def shape_of(cells: Collection[Cell], turn: Turn = UNTURNED) -> Cells:
    """The cells, turned, and then moved to touch both axes."""
    images = [turned(cell, turn) for cell in cells]
    left, top = min(x for x, _ in images), min(y for _, y in images)
    return frozenset((x - left, y - top) for x, y in images)


def cells_marked(rows: Sequence[str], mark: str) -> Cells:
    return frozenset((x, y) for y, row in enumerate(rows) for x, found in enumerate(row) if found == mark)


def largest_region(cells: Iterable[Cell]) -> int:
    """The size of the largest part that is joined by edges."""
    unvisited, largest = set(cells), 0
    while unvisited:
        region = [unvisited.pop()]
        for x, y in region:
            neighbours = unvisited & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
            unvisited -= neighbours
            region.extend(neighbours)
        largest = max(largest, len(region))
    return largest
