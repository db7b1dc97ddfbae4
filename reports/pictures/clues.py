"""A packing's clues as marks: signs and points in cells, numbers that count, and the axis of symmetry."""

import math
from collections.abc import Iterator, Mapping

from gridproof.encodings.grid import Cell, Shape, bounding_box
from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing import Packing
from gridproof.encodings.packing.conditions import Count
from gridproof.reports.clues import Clues
from gridproof.reports.pictures import palette
from gridproof.reports.pictures.legend import KeyEntry, key_entry
from gridproof.reports.pictures.outline import closed, outline
from gridproof.reports.pictures.palette import Paint
from gridproof.reports.pictures.pieces import LETTER_WIDTH
from gridproof.reports.pictures.plan import Plan
from gridproof.reports.pictures.scene import Discs, Group, Label, Lines, Mark, Point, Scene, position

RADIUS, SMALL_RADIUS = 0.25, 0.095
OVERHANG = 0.22
PLAIN = Paint(palette.WHITE, palette.INK, palette.INK)
AXES = {"left-right": (0, 1), "top-bottom": (1, 0), "diagonal": (1, 1)}
CENTRED = ("half-turn", "quarter-turn")


def clue_marks(clues: Clues, plan: Plan, paints: Mapping[Cell, Paint]) -> Iterator[Mark]:
    """`paints` has the covered cells. A sign gives up the middle of its cell to a piece or a number."""
    has_free_corners = plan.flat is SQUARE and not (clues.corners or clues.regions)
    if clues.puzzle.symmetry in CENTRED:
        yield from _pivot(_middle(clues.puzzle))
    for count in dict.fromkeys(clues.regions.values()):
        yield from _region(count, plan)
    for cell, count in clues.rings.items():
        yield from _number(plan.centre(cell), count, 0.22, is_boxed=True)
    taken = {*paints, *clues.rings, *_under_pivot(clues.puzzle)}
    signs_aside = taken if has_free_corners else taken | clues.puzzle.points.keys()
    for cell, count in clues.cells.items():
        (x, y), is_aside = plan.centre(cell), cell in signs_aside
        aside = (x + 0.29, y + 0.29) if has_free_corners else (x + 0.32, y + 0.06)
        yield from _sign(aside if is_aside else (x, y), count, is_small=is_aside)
    for cell, points in sorted(clues.puzzle.points.items()):
        text, (x, y) = str(points).replace("-", "−"), plan.centre(cell)
        if cell in taken or (cell in clues.cells and cell not in signs_aside):
            size = min(0.24, 1.1 / len(text))
            place = (x - 0.38 + 0.36 * size * len(text), y - 0.27) if has_free_corners else (x, y - 0.3)
            yield Label(place, text, size, paints.get(cell, PLAIN).text)
        else:
            yield Label((x, y), text, min(0.42, 1.1 / len(text)), palette.MUTED)
    for corner, count in clues.corners.items():
        yield from _number(position(corner, plan.flat), count, 0.27)


def axis_marks(puzzle: Packing) -> list[Mark]:
    """The axis lies under the pieces, so its ends stand out from the board."""
    if puzzle.symmetry not in AXES:
        return []
    (x, y), (left, top, *_), (across, down) = (
        _middle(puzzle),
        bounding_box(puzzle.board),
        AXES[puzzle.symmetry],
    )
    dx, dy = across * (x - left + OVERHANG), down * (y - top + OVERHANG)
    return [_axis((x - dx, y - dy), (x + dx, y + dy))]


def busy_cells(clues: Clues) -> Shape:
    """Those where a piece's name would be in the way."""
    named = (cell for cell, count in clues.cells.items() if count.name)
    return frozenset([*clues.rings, *named, *_under_pivot(clues.puzzle)])


def with_counts(scene: Scene, clues: Clues) -> Scene:
    """To the right of the rows and under the columns, as in Battleships. Each set has a lane of its own."""
    marks: list[Mark] = []
    room = {"row": 0.0, "column": 0.0}
    for kind, set_index in sorted({(kind, -1 if at is None else at) for (kind, _), at in clues.lines}):
        lane = {
            number: count
            for ((line, number), at), count in clues.lines.items()
            if (line, -1 if at is None else at) == (kind, set_index)
        }
        width = max(0.9, 0.36 * max(map(len, map(_amount, lane.values()))) + 0.2) if kind == "row" else 0.9
        for number, count in lane.items():
            out = room[kind] + width / 2 + 0.1
            x, y = (clues.puzzle.width + out, number + 0.5)
            place = (x, y) if kind == "row" else (y, clues.puzzle.height + out)
            text = _amount(count)
            bare = Label(place, text, min(0.5, 1.2 / len(text)), palette.INK, is_bold=True)
            marks += [bare] if set_index < 0 else _number(place, count, min(0.36, 0.85 / len(text)))
        room[kind] += width
    return scene.padded(right=room["row"], bottom=room["column"]).with_groups(Group(marks))


def clue_key(clues: Clues) -> Iterator[KeyEntry]:
    for covered, kind in ((1, "cover"), (0, "keep_empty")):
        if kind in clues.kinds:
            yield key_entry(kind, *_sign((0.5, 0.5), Count(frozenset(), covered, covered), is_small=False))
    if clues.puzzle.symmetry in AXES:
        yield key_entry("axis", _axis((0.1, 0.5), (1.9, 0.5)), cells=2)
    elif clues.puzzle.symmetry in CENTRED:
        yield key_entry("centre", *_pivot((0.5, 0.5)))


def _paint(count: Count) -> Paint:
    return PLAIN if count.set_index is None else palette.SEARCHED[count.set_index]


def _sign(place: Point, count: Count, *, is_small: bool) -> Iterator[Mark]:
    (x, y), paint, radius = place, _paint(count), SMALL_RADIUS if is_small else RADIUS
    if count.set_index is not None and not count.least:
        arms = [[(x - radius, y - dy), (x + radius, y + dy)] for dy in (radius, -radius)]
        yield from (Lines(arms, palette.WHITE, 0.8 * radius), Lines(arms, paint.fill, 0.5 * radius))
        return
    if count.least and count.set_index is None:
        paint = Paint(palette.INK, palette.INK, palette.WHITE)
    if count.name:
        radius = 0.15 if is_small else 0.32
    rim = palette.WHITE if is_small and count.least else paint.outline
    yield Discs([place], radius, paint.fill, rim, 0.03 if is_small else 0.05)
    if count.name:
        yield Label(place, count.name, radius * (1.3 if len(count.name) == 1 else 1), paint.text)


def _amount(count: Count) -> str:
    if count.least == count.most:
        return str(count.least)
    if count.most >= len(count.cells):
        return f"≥{count.least}"
    return f"{count.least}–{count.most}" if count.least else f"≤{count.most}"


def _number(place: Point, count: Count, radius: float, *, is_boxed: bool = False) -> list[Mark]:
    """On a tag in its set's colour, as long as the number needs."""
    (x, y), text, paint = place, _amount(count), _paint(count)
    size = radius * (1.4 if len(text) == 1 else 1.05)
    stretch = max(0, LETTER_WIDTH * size * len(text) / 2 - 0.7 * radius)
    reach, degrees = (radius * math.sqrt(2), range(45, 360, 90)) if is_boxed else (radius, range(5, 360, 10))
    arms = [(reach * math.cos(angle), reach * math.sin(angle)) for angle in map(math.radians, degrees)]
    rim = [(x + dx + math.copysign(stretch, dx), y + dy) for dx, dy in arms]
    return [Lines([rim], palette.INK, 0.035, paint.fill), Label(place, text, size, paint.text, is_bold=True)]


def _region(count: Count, plan: Plan) -> list[Mark]:
    frame = closed(outline(plan.laid(count.cells), 0.13, plan.flat))
    x, y = plan.centre(min(count.cells, key=lambda cell: cell[::-1]))
    tag = _number((x - 0.28 + 0.06 * len(_amount(count)), y - 0.26), count, 0.18, is_boxed=True)
    return [Lines(frame, palette.WHITE, 0.09), Lines(frame, palette.GUIDE, 0.045), *tag]


def _middle(puzzle: Packing) -> Point:
    left, top, right, bottom = bounding_box(puzzle.board)
    return (left + right + 1) / 2, (top + bottom + 1) / 2


def _under_pivot(puzzle: Packing) -> list[Cell]:
    if puzzle.symmetry not in CENTRED:
        return []
    x, y = _middle(puzzle)
    return [(math.floor(x), math.floor(y))] if x % 1 and y % 1 else []


def _axis(start: Point, end: Point) -> Lines:
    steps = 2 * round(2 * math.dist(start, end)) + 1
    (x, y), (u, v) = start, end
    points = [(x + (u - x) * step / steps, y + (v - y) * step / steps) for step in range(steps + 1)]
    dashes = [points[first : first + 2] for first in range(0, steps, 2)]
    return Lines(dashes, palette.GUIDE, 0.06)


def _pivot(place: Point) -> list[Mark]:
    """Wide enough to show round a number or a sign on the same spot."""
    (x, y), arm = place, 0.42
    arms = [[(x - arm, y), (x + arm, y)], [(x, y - arm), (x, y + arm)]]
    ring = Discs([place], 0.15, palette.WHITE, palette.GUIDE, 0.06)
    return [Lines(arms, palette.WHITE, 0.12), Lines(arms, palette.GUIDE, 0.06), ring]
