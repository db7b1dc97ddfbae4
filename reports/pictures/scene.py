"""A drawing as plain data. One unit is one cell; x runs right, y runs down."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gridproof.encodings.grid import Cell, bounding_box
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


def around(cells: Iterable[Cell], margin: float, groups: Sequence[Group]) -> Scene:
    """The scene that takes in the cells."""
    left, top, right, bottom = bounding_box(cells)
    if max(right - left, bottom - top) > MOST_CELLS_ACROSS:
        raise InputError(f"the position is more than {MOST_CELLS_ACROSS:,} cells across, too large to draw")
    return Scene(left, top, right - left + 1, bottom - top + 1, groups).padded(margin, margin, margin, margin)


def centre(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5
