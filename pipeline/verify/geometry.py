"""The verifier's own geometry, kept apart from the engines' so that one mistake cannot be in both."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

Point = tuple[int, ...]
Motion = Callable[[int, int], Point]

MOST_CELLS_NAMED = 12
FARTHEST = 10**9

ROTATIONS: tuple[Motion, ...] = (
    lambda x, y: (x, y),
    lambda x, y: (-y, x),
    lambda x, y: (-x, -y),
    lambda x, y: (y, -x),
)
MIRRORS: tuple[Motion, ...] = (
    lambda x, y: (-x, y),
    lambda x, y: (x, -y),
    lambda x, y: (y, x),
    lambda x, y: (-y, -x),
)


def is_point(value: object, dimensions: int = 2) -> bool:
    return (
        isinstance(value, list | tuple)
        and len(value) == dimensions
        and all(type(part) is int and abs(part) <= FARTHEST for part in value)
    )


def neighbours(cell: Point) -> tuple[Point, ...]:
    x, y = cell
    return (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)


def marked(picture: Sequence[Any]) -> dict[str, set[Point]]:
    """The cells under each mark, `.` aside, of a list of rows or a list of layers of rows."""
    cells: dict[str, set[Point]] = {}
    for layer, rows in layers_of(picture).items():
        for y, row in enumerate(rows):
            for x, mark in enumerate(row):
                if mark != ".":
                    cells.setdefault(mark, set()).add((x, y, *layer))
    return cells


def drawn(picture: Sequence[Any]) -> set[Point]:
    return marked(picture).get("X", set())


def layers_of(picture: Sequence[Any]) -> dict[Point, Sequence[str]]:
    """Each layer's rows, by the coordinates that it adds to a cell: none for a flat picture."""
    if all(isinstance(row, str) for row in picture):
        return {(): picture}
    return {(z,): rows for z, rows in enumerate(picture)}


def top_left(cells: Collection[Point]) -> Point:
    return min(x for x, _ in cells), min(y for _, y in cells)


def outline(cells: Collection[Point]) -> frozenset[Point]:
    """Equal for two sets of cells exactly when one is a translation of the other."""
    left, top = top_left(cells)
    return frozenset((x - left, y - top) for x, y in cells)


def moved(cells: Iterable[Point], motion: Motion) -> list[Point]:
    return [motion(x, y) for x, y in cells]


def connected_parts(
    cells: Iterable[Point], neighbours: Callable[[Point], Iterable[Point]] = neighbours
) -> list[set[Point]]:
    remaining, parts = set(cells), []
    while remaining:
        frontier, part = [remaining.pop()], set()
        while frontier:
            cell = frontier.pop()
            part.add(cell)
            for neighbour in neighbours(cell):
                if neighbour in remaining:
                    remaining.remove(neighbour)
                    frontier.append(neighbour)
        parts.append(part)
    return parts


def named(cells: Iterable[Point]) -> str:
    """Cells for a message, in reading order."""
    ordered = sorted(cells, key=lambda cell: cell[::-1])
    shown = ", ".join(map(str, ordered[:MOST_CELLS_NAMED]))
    hidden = len(ordered) - MOST_CELLS_NAMED
    return f"{shown} and {hidden} more" if hidden > 0 else shown
