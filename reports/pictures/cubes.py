"""Cubes as a shaded solid, seen from the front, the right and above. z runs up, and y towards the viewer."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from operator import add
from typing import NamedTuple

from gridproof.encodings.grid import Cell, Shape
from gridproof.encodings.lattice import CUBIC
from gridproof.reports.pictures import palette
from gridproof.reports.pictures.arrange import centred, flowed, placed, stacked
from gridproof.reports.pictures.palette import Paint
from gridproof.reports.pictures.pieces import caption, letter_size
from gridproof.reports.pictures.scene import Group, Label, Lines, Mark, Point, Scene, taking_in

PIECE_SCALE = 0.62
TALLEST_WHOLE = 7  # cells, unless the layers are taller
MOST_PIECES_APART = 60
MOST_CUBES_COMPARED = 30


class Solid(NamedTuple):
    cubes: Shape
    paint: Paint
    name: str = ""


class Face(NamedTuple):
    """`sides` has the step to the next cube across each side, from the first corner on."""

    outwards: Cell
    light: float
    corners: Sequence[Cell]
    sides: Sequence[Cell]


RIGHT, LEFT, FRONT, BACK, UP, DOWN = (1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)
FACES = (
    Face(RIGHT, -0.22, [(1, 0, 0), (1, 1, 0), (1, 1, 1), (1, 0, 1)], [DOWN, FRONT, UP, BACK]),
    Face(UP, 0.4, [(0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)], [BACK, RIGHT, FRONT, LEFT]),
    Face(FRONT, 0, [(0, 1, 0), (1, 1, 0), (1, 1, 1), (0, 1, 1)], [DOWN, RIGHT, UP, LEFT]),
)


def shaded(solids: Sequence[Solid], box: Sequence[int] = ()) -> Scene:
    """With a `box`, the edges of that size stand behind the cubes."""
    owners = {cube: solid for solid in solids for cube in solid.cubes}
    faces = [
        (cube, face)
        for cube in sorted(owners, key=lambda cube: (sum(cube), cube))  # from the back
        for face in FACES
        if _moved(cube, face.outwards) not in owners
    ]
    nearest = {owners[cube]: (cube, face) for cube, face in faces}
    marks: list[Mark] = [Lines(list(_edges(box)), palette.RULING, 0.04)]
    for cube, face in faces:
        marks += _face(cube, face, owners[cube], is_named=nearest[owners[cube]] == (cube, face))
    points = [point for mark in marks if isinstance(mark, Lines) for line in mark.lines for point in line]
    return taking_in(points, 0.1, [Group(marks)])


def with_views(layers: Scene, whole: Scene, pieces: Sequence[Solid]) -> Scene:
    """The whole to the right of the layers, and under both each piece as it lies, from the bottom up."""
    scale = min(1, max(TALLEST_WHOLE, layers.height) / whole.height)
    view = placed(whole, layers.left + layers.width + 0.8, layers.top, scale)
    scene = layers.padded(right=0.8 + view.width, bottom=max(0, view.height - layers.height))
    scene = scene.with_groups(*view.groups)
    if not 1 < len(pieces) <= MOST_PIECES_APART:
        return scene
    from_below = sorted(pieces, key=lambda piece: min(cube[::-1] for cube in piece.cubes))
    rows = flowed(map(_apart, from_below), scene.width, 0.6, align=1)
    block = stacked([centred(row, scene.width).padded(top=0.3) for row in rows])
    return scene.padded(bottom=block.height).with_groups(
        *placed(block, scene.left, scene.top + scene.height).groups
    )


def clearest(shape: Shape) -> Shape:
    """Turned so that its cubes hide each other least."""

    def spread(turned: Shape) -> float:
        points = sorted(map(_seen, turned))[:MOST_CUBES_COMPARED]
        return round(sum(min(1, math.dist(*pair)) for pair in combinations(points, 2)), 6)

    return max(CUBIC.orientations(shape, CUBIC.rotations), key=spread)


def _apart(piece: Solid) -> Scene:
    parts = [
        placed(shaded([piece._replace(name="")]), scale=PIECE_SCALE),
        placed(caption(piece.name), scale=0.8),
    ]
    return stacked([centred(part, max(part.width for part in parts)) for part in parts])


def _face(cube: Cell, face: Face, solid: Solid, *, is_named: bool) -> Iterator[Mark]:
    """A heavy line runs wherever the piece's flat surface ends."""
    corners = [_seen(_moved(cube, corner)) for corner in face.corners]
    fill = palette.lit(solid.paint.fill, face.light)
    yield Lines([corners], palette.lit(fill, -0.2), 0.025, fill)
    beside = (_moved(cube, step) for step in face.sides)
    ends = [one not in solid.cubes or _moved(one, face.outwards) in solid.cubes for one in beside]
    if edges := [[corners[n], corners[n - 3]] for n, is_end in enumerate(ends) if is_end]:
        yield Lines(edges, palette.INK, 0.045)
    if is_named and 0 < len(solid.name) <= 3:
        (x, y), (u, v) = corners[::2]
        size = (0.8 if face.outwards == FRONT else 0.55) * letter_size(solid.name, 1)
        yield Label(((x + u) / 2, (y + v) / 2), solid.name, size, solid.paint.text)


def _edges(box: Sequence[int]) -> Iterator[list[Point]]:
    corners = CUBIC.cell_corners((0, 0, 0)) if box else []
    for ends in combinations(corners, 2):
        if sum(map(int.__ne__, *ends)) == 1:
            yield [_seen(tuple(map(int.__mul__, end, box))) for end in ends]


def _seen(corner: Cell) -> Point:
    """Not along the cubes' diagonal, where one cube would hide another exactly."""
    x, y, z = corner
    return 0.88 * x - 0.48 * y, 0.24 * x + 0.44 * y - 0.87 * z


def _moved(cell: Cell, step: Cell) -> Cell:
    return tuple(map(add, cell, step))
