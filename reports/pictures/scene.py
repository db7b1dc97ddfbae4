"""A drawing as plain data. One unit is one cell; x runs right, y runs down."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gridproof.encodings.grid import Cell
from gridproof.encodings.lattice import SQUARE, TRIANGULAR, Lattice
from gridproof.pipeline.errors import InputError
from gridproof.reports.words import Phrase

Point = tuple[float, float]

MOST_CELLS_ACROSS = 100_000


class Lines(NamedTuple):
    """Polylines with round ends; with a fill they are closed, and inner loops make holes."""

    lines: Sequence[Sequence[Point]]
    stroke: str
    width: float
    fill: str | None = None


class Discs(NamedTuple):
    centres: Sequence[Point]
    radius: float
    fill: str
    stroke: str
    width: float = 0.04


class Label(NamedTuple):
    centre: Point
    text: str
    size: float
    colour: str
    runs_upwards: bool = False
    is_prose: bool = False  # a line of a sheet's text, which starts at `centre`
    is_bold: bool = False


Mark = Lines | Discs | Label


@dataclass(frozen=True)
class Group:
    """`attributes` let a page's script find the group. A hint shows only when that script asks for it."""

    marks: Sequence[Mark]
    attributes: Mapping[str, str | int] = field(default_factory=dict)
    is_hint: bool = False


class Scene(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    groups: Sequence[Group]

    @property
    def marks(self) -> list[Mark]:
        """What is seen, from the back to the front."""
        return [mark for group in self.groups if not group.is_hint for mark in group.marks]

    def with_groups(self, *groups: Group) -> "Scene":
        return self._replace(groups=[*self.groups, *groups])

    def padded(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Scene":
        width, height = self.width + left + right, self.height + top + bottom
        return Scene(self.left - left, self.top - top, width, height, self.groups)


class Stage(NamedTuple):
    """One frame of an animation: marks that stay from here on, marks of this frame alone, and a caption."""

    added: Sequence[Mark]
    passing: Sequence[Mark]
    caption: Phrase


def around(cells: Iterable[Cell], margin: float, groups: Sequence[Group], lattice: Lattice = SQUARE) -> Scene:
    """The scene that takes in the cells."""
    return taking_in([position(corner, lattice) for corner in lattice.corners(cells)], margin, groups)


def taking_in(points: Iterable[Point], margin: float, groups: Sequence[Group]) -> Scene:
    xs, ys = zip(*points, strict=True)
    scene = Scene(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys), groups)
    if max(scene.width, scene.height) > MOST_CELLS_ACROSS:
        raise InputError(f"the position is more than {MOST_CELLS_ACROSS:,} cells across, too large to draw")
    return scene.padded(margin, margin, margin, margin)


def position(corner: Cell, lattice: Lattice) -> Point:
    """Triangles are enlarged, so that every cell has room for a circle one unit wide."""
    x, y = lattice.drawn(corner)
    return (math.sqrt(3) * x, math.sqrt(3) * y) if lattice is TRIANGULAR else (x, y)


def centre(cell: Cell, lattice: Lattice = SQUARE) -> Point:
    xs, ys = zip(*(position(corner, lattice) for corner in lattice.cell_corners(cell)), strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)
