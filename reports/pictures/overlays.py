"""Marks that go over or round the board of any puzzle."""

import math
from collections.abc import Collection, Iterable, Sequence

from gridproof.encodings.grid import Cell, Shape
from gridproof.encodings.lattice import CUBIC, SQUARE, Lattice
from gridproof.reports.pictures import palette
from gridproof.reports.pictures.outline import closed, outline
from gridproof.reports.pictures.plan import Plan
from gridproof.reports.pictures.scene import Discs, Group, Label, Lines, Mark, Point, Scene, centre, position

BADGE_RADIUS = 0.24


def with_coordinates(scene: Scene) -> Scene:
    """x along the top and y down the left, as the verifier quotes them."""
    columns = range(math.ceil(scene.left), math.floor(scene.left + scene.width))
    rows = range(math.ceil(scene.top), math.floor(scene.top + scene.height))
    labels = _rulers((0, 0), (scene.left - 0.4, scene.top - 0.3), columns, rows)
    return scene.padded(left=0.8, top=0.6).with_groups(Group(labels))


def with_cell_names(scene: Scene, board: Shape, plan: Plan) -> Scene:
    """Each layer has its own rulers. Where columns slant or zigzag, each cell says what it is."""
    if plan.lattice is SQUARE:
        return with_coordinates(scene)
    if plan.lattice is CUBIC:
        columns, rows = map(range, plan.size[:2])
        rulers = (Group(_rulers((x, y), (x - 0.3, y - 0.35), columns, rows)) for x, y in plan.origins)
        return scene.padded(left=0.5, top=0.6).with_groups(*rulers)
    marks: list[Mark] = []
    for cell in sorted(board):
        (x, y), text = plan.centre(cell), f"{cell[0]},{cell[1]}"
        strip = [(x + side * 0.04 * len(text), y + 0.33) for side in (-1, 1)]
        marks += [Lines([strip], palette.WHITE, 0.2), Label((x, y + 0.33), text, 0.19, palette.MUTED)]
    return scene.with_groups(Group(marks))


def _rulers(origin: Cell, corner: Point, columns: range, rows: range) -> list[Label]:
    places: list[tuple[Point, int]] = [((origin[0] + x + 0.5, corner[1]), x) for x in columns]
    places += [((corner[0], origin[1] + y + 0.5), y) for y in rows]
    return [Label(place, str(number).replace("-", "−"), 0.36, palette.MUTED) for place, number in places]


def with_mistakes(scene: Scene, mistakes: Sequence[Collection[Cell]], plan: Plan) -> Scene:
    """Each joined part of a mistake in a heavy frame, with its number. Cells outside are passed over."""
    loops: list[list[Point]] = []
    badges: dict[Point, int] = {}
    for number, cells in enumerate(mistakes, 1):
        inside = (cell for cell in plan.laid(cells) if _is_inside(scene, centre(cell, plan.flat)))
        for part in plan.flat.regions(inside):
            loops += closed(outline(part, 0, plan.flat))
            corners = (corner for cell in sorted(part) for corner in _inner_corners(cell, plan.flat))
            if clear := next((corner for corner in corners if _is_clear(corner, badges)), None):
                badges[clear] = number
    # The white edge keeps a frame in sight on a dark piece in grey print.
    frames = [Lines(loops, palette.WHITE, 0.22), Lines(loops, palette.MISTAKE, 0.11)]
    numbers = [mark for place, number in badges.items() for mark in _badge(place, number)]
    return scene.padded(0.1, 0.1, 0.1, 0.1).with_groups(Group(frames), Group(numbers))


def _badge(place: Point, number: int) -> list[Mark]:
    disc = Discs([place], BADGE_RADIUS, palette.MISTAKE, palette.WHITE)
    return [disc, Label(place, str(number), 0.28, palette.WHITE, is_bold=True)]


def _is_clear(place: Point, badges: Iterable[Point]) -> bool:
    return all(math.dist(place, badge) > 2 * BADGE_RADIUS for badge in badges)


def _inner_corners(cell: Cell, lattice: Lattice) -> list[Point]:
    (x, y), corners = centre(cell, lattice), (position(one, lattice) for one in lattice.cell_corners(cell))
    return [(0.2 * x + 0.8 * u, 0.2 * y + 0.8 * v) for u, v in corners]


def _is_inside(scene: Scene, point: Point) -> bool:
    x, y = point
    return 0.5 <= x - scene.left <= scene.width - 0.5 and 0.5 <= y - scene.top <= scene.height - 0.5
