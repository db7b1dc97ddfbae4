"""A drawing as plain data. One unit is one cell; x runs right, y runs down."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gridproof.encodings.grid import Cell

Point = tuple[float, float]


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


def centre(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5
