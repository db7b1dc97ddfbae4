"""A packing as a drawing, and the measures that the drawing shows."""

from collections.abc import Mapping
from itertools import product
from typing import Any, NamedTuple

from gridproof.encodings.grid import EDGE_STEPS, Cell, Shape, bounding_box, cells_of, regions, shifted
from gridproof.encodings.packing import Placement, placements_of, twin_distance
from gridproof.encodings.puzzle import Answer
from gridproof.reports.pictures import palette
from gridproof.reports.pictures.outline import inner_lines, outline
from gridproof.reports.pictures.scene import Discs, Group, Label, Lines, Mark, Scene, centre

MARGIN = 0.1
GAP = 0.06


class Twins(NamedTuple):
    letter: str
    one: Shape
    other: Shape

    @property
    def distance(self) -> int:
        return twin_distance(self.one, self.other)

    def walk(self) -> list[Cell]:
        """A shortest way from one twin to the other, with a cell of each at its ends."""
        pairs = product(sorted(self.one), sorted(self.other))
        (x, y), (u, v) = min(pairs, key=lambda pair: twin_distance(pair[:1], frozenset(pair[1:])))
        across = [(step, y) for step in range(x, u, 1 if u > x else -1)]
        down = [(u, step) for step in range(y, v, 1 if v > y else -1)]
        return [*across, *down, (u, v)]


def has_twins(question: Mapping[str, Any]) -> bool:
    return bool(question["sets"] == 2 and question["objective"] != "max-pieces")


def twins_of(question: Mapping[str, Any], answer: Answer | None) -> list[Twins]:
    if answer is None or not has_twins(question):
        return []
    cells = {(piece.name, piece.colour): piece.cells for piece in placements_of(answer["layout"])}
    letters = [letter for letter, colour in cells if colour == 0 and (letter, 1) in cells]
    return [Twins(letter, cells[letter, 0], cells[letter, 1]) for letter in letters]


def r_of(twins: list[Twins]) -> int:
    return sum(pair.distance**2 for pair in twins)


def free_region(question: Mapping[str, Any], answer: Answer) -> Shape:
    empty = cells_of(question["board"]) - cells_of(answer["layout"])
    return max(regions(empty), key=len, default=frozenset())


def board(question: Mapping[str, Any], answer: Answer | None, *, detailed: bool = True) -> Scene:
    """The layout, or with no answer the given pieces. A small copy leaves out letters and hints."""
    cells = cells_of(question["board"])
    given = placements_of(question.get("given", ()))
    groups = [_empty_board(cells, 0.05 if detailed else 0.16)]
    if answer and (detailed or question["objective"] == "max-free-region"):
        groups.append(_free_region(free_region(question, answer)))
    for piece in placements_of(answer["layout"]) if answer else given:
        paint = (palette.GIVEN if piece in given else palette.SEARCHED)[piece.colour]
        marks = _piece(piece, paint) if detailed else _piece(piece, paint)[:1]
        groups.append(Group(marks, {"class": "piece", "data-letter": piece.name} if detailed else {}))
    if detailed:
        groups += map(_walk, twins_of(question, answer))
    left, top, right, bottom = bounding_box(cells)
    width, height = right - left + 1 + 2 * MARGIN, bottom - top + 1 + 2 * MARGIN
    return Scene(left - MARGIN, top - MARGIN, width, height, groups)


def tray(question: Mapping[str, Any], width: int = 26) -> Scene:
    """One of each piece, as drawn in the instance, in rows of about `width` cells."""
    groups, x, y, right, bottom = [], 0, 0, 0, 0
    for letter, rows in question["pieces"].items():
        if x and x + len(rows[0]) > width:
            x, y = 0, bottom + 1
        cells = shifted(cells_of(rows), x, y)
        body = Lines(outline(cells), palette.UNPLACED.outline, 0.05, palette.UNPLACED.fill)
        squares = Lines(inner_lines(cells), palette.FRAME, 0.02)
        groups.append(Group([body, squares, Label(centre(_heart(cells)), letter, 0.62, palette.INK)]))
        right, bottom = max(right, x + len(rows[0])), max(bottom, y + len(rows))
        x += len(rows[0]) + 1
    return Scene(-MARGIN, -MARGIN, right + 2 * MARGIN, bottom + 2 * MARGIN, groups)


def distance_table(twins: list[Twins]) -> Scene:
    """Each pair's letter over its d and d², and the sum r. It has no words, so it suits every language."""
    pairs = [(pair.letter, str(pair.distance), str(pair.distance**2)) for pair in twins]
    columns = [("", "d", "d²"), *pairs, ("r", "", str(r_of(twins)))]
    marks: list[Mark] = [
        Label(((x + 0.5) * 1.7, y + 0.5), text, 0.58, palette.INK if x and y else palette.MUTED)
        for x, column in enumerate(columns)
        for y, text in enumerate(column)
        if text
    ]
    width = 1.7 * len(columns)
    marks.append(Lines([[(0, 1), (width, 1)], [(0, 3.1), (width, 3.1)]], palette.GRID, 0.04))
    return Scene(0, 0, width, 3.2, [Group(marks)])


def footer(question: Mapping[str, Any], answer: Answer | None) -> Scene | None:
    """What a printed sheet has under the board: the pieces to place, or the distances reached."""
    if answer is None:
        return tray(question)
    twins = twins_of(question, answer)
    return distance_table(twins) if twins else None


def _empty_board(cells: Shape, frame_width: float) -> Group:
    left, top, right, bottom = bounding_box(cells)
    holes = frozenset(product(range(left, right + 1), range(top, bottom + 1))) - cells
    edge = outline(cells)
    return Group(
        [
            Lines(outline(holes), palette.HOLE, 0, palette.HOLE),
            Lines(edge, palette.WHITE, 0, palette.WHITE),
            Lines(inner_lines(cells), palette.GRID, 0.025),
            Lines([[*loop, loop[0]] for loop in edge], palette.FRAME, frame_width),
        ]
    )


def _piece(piece: Placement, paint: palette.Paint) -> list[Mark]:
    """Both sets get capitals, since a small L looks like an I."""
    return [
        Lines(outline(piece.cells, GAP), paint.outline, 0.04, paint.fill),
        Label(centre(_heart(piece.cells)), piece.name, 0.56, paint.text),
    ]


def _heart(cells: Shape) -> Cell:
    """The cell nearest to the others, where a letter sits best."""

    def remoteness(cell: Cell) -> tuple[int, int]:
        x, y = cell
        beside = sum((x + dx, y + dy) in cells for dx, dy in EDGE_STEPS)
        return sum((x - u) ** 2 + (y - v) ** 2 for u, v in cells), -beside

    return min(sorted(cells), key=remoteness)


def _free_region(cells: Shape) -> Group:
    dots = Discs([centre(cell) for cell in sorted(cells)], 0.06, palette.FREE_MARK, palette.FREE_MARK)
    return Group([Lines(outline(cells, GAP), palette.FREE, 0.04, palette.FREE), dots], {"class": "free"})


def _walk(twins: Twins) -> Group:
    points = [centre(cell) for cell in twins.walk()]
    steps = points[1:-1]
    # The line stops at the twins' edges, clear of their letters.
    ends = [((x + u) / 2, (y + v) / 2) for (x, y), (u, v) in (points[:2], points[-2:])]
    marks: list[Mark] = [
        Lines([[ends[0], *steps, ends[1]]], palette.INK, 0.06),
        Discs(ends, 0.09, palette.INK, palette.WHITE),
        Discs(steps, 0.29, palette.WHITE, palette.INK),
        *(Label(point, str(number), 0.32, palette.INK) for number, point in enumerate(steps, 1)),
    ]
    return Group(marks, {"class": "walk", "data-letter": twins.letter}, is_hint=True)
