"""The verifier's own geometry, kept apart from the engines' so that one mistake cannot be in both."""

from collections.abc import Callable, Collection, Iterable, Sequence

Point = tuple[int, int]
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


def is_point(value: object) -> bool:
    return (
        isinstance(value, list | tuple)
        and len(value) == 2
        and all(type(part) is int and abs(part) <= FARTHEST for part in value)
    )


def neighbours(cell: Point) -> tuple[Point, ...]:
    x, y = cell
    return (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)


def marked(rows: Sequence[str]) -> dict[str, set[Point]]:
    """The cells under each mark of a picture, `.` aside."""
    cells: dict[str, set[Point]] = {}
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark != ".":
                cells.setdefault(mark, set()).add((x, y))
    return cells


def top_left(cells: Collection[Point]) -> Point:
    return min(x for x, _ in cells), min(y for _, y in cells)


def outline(cells: Collection[Point]) -> frozenset[Point]:
    """Equal for two sets of cells exactly when one is a translation of the other."""
    left, top = top_left(cells)
    return frozenset((x - left, y - top) for x, y in cells)


def moved(cells: Iterable[Point], motion: Motion) -> list[Point]:
    return [motion(x, y) for x, y in cells]


def connected_parts(cells: Iterable[Point]) -> list[set[Point]]:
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
    ordered = sorted(cells, key=lambda cell: (cell[1], cell[0]))
    shown = ", ".join(f"({x}, {y})" for x, y in ordered[:MOST_CELLS_NAMED])
    hidden = len(ordered) - MOST_CELLS_NAMED
    return f"{shown} and {hidden} more" if hidden > 0 else shown
