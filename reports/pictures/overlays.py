"""Marks that go over or round the board of any puzzle."""

import math
from collections.abc import Collection, Iterable, Sequence

from gridproof.encodings.grid import Cell
from gridproof.encodings.lattice import SQUARE
from gridproof.reports.pictures import palette
from gridproof.reports.pictures.outline import outline
from gridproof.reports.pictures.scene import Discs, Group, Label, Lines, Mark, Point, Scene

BADGE_RADIUS = 0.24


def with_coordinates(scene: Scene) -> Scene:
    """x along the top and y down the left, as the verifier quotes them."""
    columns = range(math.ceil(scene.left), math.floor(scene.left + scene.width))
    rows = range(math.ceil(scene.top), math.floor(scene.top + scene.height))
    left, top = scene.left - 0.4, scene.top - 0.3
    places: list[tuple[Point, int]] = [((x + 0.5, top), x) for x in columns]
    places += [((left, y + 0.5), y) for y in rows]
    labels = [Label(place, str(number).replace("-", "−"), 0.36, palette.MUTED) for place, number in places]
    return scene.padded(left=0.8, top=0.6).with_groups(Group(labels))


def with_mistakes(scene: Scene, mistakes: Sequence[Collection[Cell]]) -> Scene:
    """Each joined part of a mistake in a heavy frame, with its number. Cells outside are passed over."""
    loops: list[list[Point]] = []
    badges: dict[Point, int] = {}
    for number, cells in enumerate(mistakes, 1):
        for part in SQUARE.regions(cell for cell in cells if _is_inside(scene, cell)):
            loops += ([*loop, loop[0]] for loop in outline(part))
            corners = [(x + dx, y + dy) for x, y in sorted(part) for dy in (0.1, 0.9) for dx in (0.1, 0.9)]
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


def _is_inside(scene: Scene, cell: Cell) -> bool:
    x, y = cell
    return 0 <= x - scene.left <= scene.width - 1 and 0 <= y - scene.top <= scene.height - 1
