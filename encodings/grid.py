"""Cells, shapes and their pictures, in two or three dimensions, and the eight turns of the square grid.

x runs right, y runs down, and z goes from layer to layer.
"""

from collections.abc import Iterable, Mapping, Sequence
from operator import add
from typing import Any, NamedTuple

Cell = tuple[int, ...]
Shape = frozenset[Cell]
Picture = list[Any]
"""A list of rows, each a string with `.` for empty. In three dimensions it is a list of such layers."""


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
LEFT_RIGHT, TOP_BOTTOM, DIAGONAL = Turn(-1, 0, 0, 1), Turn(1, 0, 0, -1), Turn(0, 1, 1, 0)
ROTATIONS = (IDENTITY, QUARTER_TURN, HALF_TURN, Turn(0, 1, -1, 0))
REFLECTIONS = (LEFT_RIGHT, TOP_BOTTOM, DIAGONAL, Turn(0, -1, -1, 0))
ALL_TURNS = ROTATIONS + REFLECTIONS
EDGE_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def bounding_box(cells: Iterable[Cell]) -> tuple[int, ...]:
    """The least of each coordinate, and then the most: in the plane, left, top, right and bottom."""
    axes = list(zip(*cells, strict=True))
    return *map(min, axes), *map(max, axes)


def lowest_corner(cells: Iterable[Cell]) -> Cell:
    return tuple(map(min, zip(*cells, strict=True)))


def shifted(cells: Iterable[Cell], *offset: int) -> Shape:
    return frozenset([tuple(map(add, cell, offset)) for cell in cells])


def normalised(cells: Iterable[Cell]) -> Shape:
    """The same cells with their bounding box at the origin."""
    shape = frozenset(cells)
    return shifted(shape, *(-least for least in lowest_corner(shape)))


def cells_of(picture: str | Sequence[Any]) -> Shape:
    """The cells of a clean picture, which may also be rows joined by `/`."""
    return frozenset(marks_in(picture.split("/") if isinstance(picture, str) else picture))


def marks_in(picture: Sequence[Any]) -> dict[Cell, str]:
    """The mark on each cell that is not empty."""
    if isinstance(picture, str):
        return {(x,): mark for x, mark in enumerate(picture) if mark != "."}
    return {(*cell, at): mark for at, part in enumerate(picture) for cell, mark in marks_in(part).items()}


def picture_of(marks: Mapping[Cell, str], size: Sequence[int] = ()) -> Picture:
    """A picture that starts at the origin, by default just large enough for the marks."""
    width, height, *depth = size or [1 + max(axis) for axis in zip(*marks, strict=True)]

    def rows(*layer: int) -> list[str]:
        return ["".join([marks.get((x, y, *layer), ".") for x in range(width)]) for y in range(height)]

    return [rows(z) for z in range(*depth)] if depth else rows()
