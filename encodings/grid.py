"""Cells, shapes and the eight symmetries of the square grid. x runs right, y runs down."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

Cell = tuple[int, int]
Shape = frozenset[Cell]


class Turn(NamedTuple):
    """The linear map (x, y) -> (xx·x + xy·y, yx·x + yy·y)."""

    xx: int
    xy: int
    yx: int
    yy: int

    def __call__(self, cell: Cell) -> Cell:
        x, y = cell
        return self.xx * x + self.xy * y, self.yx * x + self.yy * y


IDENTITY = Turn(1, 0, 0, 1)
QUARTER_TURN = Turn(0, -1, 1, 0)
HALF_TURN = Turn(-1, 0, 0, -1)
ROTATIONS = (IDENTITY, QUARTER_TURN, HALF_TURN, Turn(0, 1, -1, 0))
REFLECTIONS = (Turn(-1, 0, 0, 1), Turn(1, 0, 0, -1), Turn(0, 1, 1, 0), Turn(0, -1, -1, 0))
ALL_TURNS = ROTATIONS + REFLECTIONS
EDGE_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def bounding_box(cells: Iterable[Cell]) -> tuple[int, int, int, int]:
    """Left, top, right and bottom, all inclusive."""
    xs, ys = zip(*cells, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def shifted(cells: Iterable[Cell], dx: int, dy: int) -> Shape:
    return frozenset((x + dx, y + dy) for x, y in cells)


def normalised(cells: Iterable[Cell]) -> Shape:
    """The same shape with its bounding box at the origin."""
    shape = frozenset(cells)
    left, top, _, _ = bounding_box(shape)
    return shifted(shape, -left, -top)


def orientations(shape: Shape, turns: Sequence[Turn] = ALL_TURNS) -> tuple[Shape, ...]:
    """The distinct normalised images of a shape, in the order of `turns`."""
    return tuple(dict.fromkeys(_image(shape, turn) for turn in turns))


@lru_cache(maxsize=8192)
def _image(shape: Shape, turn: Turn) -> Shape:
    return normalised(turn(cell) for cell in shape)


def turned_in_place(cells: Shape, turn: Turn) -> dict[Cell, Cell]:
    """Where each cell goes under `turn`, with the bounding box's top left corner kept where it is."""
    left, top, _, _ = bounding_box(cells)
    new_left, new_top, _, _ = bounding_box(turn(cell) for cell in cells)
    return {cell: (turn(cell)[0] - new_left + left, turn(cell)[1] - new_top + top) for cell in cells}


def vertices(cells: Iterable[Cell]) -> Shape:
    """The cells' corners. Vertex (x, y) is the top left corner of cell (x, y)."""
    return frozenset((x + dx, y + dy) for x, y in cells for dx in (0, 1) for dy in (0, 1))


def perimeter(shape: Shape) -> int:
    return sum((x + dx, y + dy) not in shape for x, y in shape for dx, dy in EDGE_STEPS)


def regions(cells: Iterable[Cell]) -> list[Shape]:
    """The edge-connected parts, in the order of their smallest cells."""
    unseen = set(cells)
    parts = []
    for start in sorted(unseen):
        if start not in unseen:
            continue
        unseen.remove(start)
        part = [start]
        for x, y in part:
            beside = unseen.intersection((x + dx, y + dy) for dx, dy in EDGE_STEPS)
            unseen -= beside
            part.extend(beside)
        parts.append(frozenset(part))
    return parts


def cells_of(picture: str | Sequence[str]) -> Shape:
    """The cells of a clean picture: rows, or rows joined by `/`, with `.` for empty."""
    rows = picture.split("/") if isinstance(picture, str) else picture
    return frozenset((x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != ".")


def rows_of(marks: dict[Cell, str], width: int | None = None, height: int | None = None) -> list[str]:
    """A picture with (0, 0) at its top left, by default just large enough for the marks."""
    width = width or 1 + max(x for x, _ in marks)
    height = height or 1 + max(y for _, y in marks)
    return ["".join(marks.get((x, y), ".") for x in range(width)) for y in range(height)]
