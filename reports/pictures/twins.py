"""The distances between twins, as a walk on the board and as a table."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from gridproof.encodings.grid import Cell, Shape
from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing import twin_distance
from gridproof.encodings.puzzle import Answer
from gridproof.reports.pictures import palette
from gridproof.reports.pictures.arrange import stacked
from gridproof.reports.pictures.scene import Discs, Group, Label, Lines, Mark, Scene, centre
from gridproof.reports.questions import Question, packing_of

PAIRS_IN_A_ROW = 13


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


def twins_of(question: Question, answer: Answer | None) -> list[Twins]:
    puzzle = packing_of(question)
    if answer is None or not puzzle.has_twins or puzzle.lattice is not SQUARE:
        return []
    cells = {piece.key: piece.cells for piece in puzzle.placements_in(answer)}
    names = [name for name, colour in cells if colour == 0 and (name, 1) in cells]
    return [
        Twins(name, cells[name, 0], cells[name, 1])
        for name in names
        if cells[name, 0].isdisjoint(cells[name, 1])
    ]


def r_of(twins: Sequence[Twins]) -> int:
    return sum(pair.distance**2 for pair in twins)


def walk_marks(cells: Sequence[Cell]) -> list[Mark]:
    """The line stops at the edges of the first and last cells, clear of the twins' letters."""
    points = list(map(centre, cells))
    steps = points[1:-1]
    ends = [((x + u) / 2, (y + v) / 2) for (x, y), (u, v) in (points[:2], points[-2:])]
    return [
        Lines([[ends[0], *steps, ends[1]]], palette.INK, 0.06),
        Discs(ends, 0.09, palette.INK, palette.WHITE),
        Discs(steps, 0.29, palette.WHITE, palette.INK),
        *(Label(point, str(number), 0.32, palette.INK) for number, point in enumerate(steps, 1)),
    ]


def distance_table(twins: Sequence[Twins], *, with_r: bool) -> Scene:
    """Each pair's name over its d, and for r also over d². It has no words, so it suits every language."""
    columns = [(pair.letter, str(pair.distance), str(pair.distance**2)) for pair in twins]
    columns += [("r", "", str(r_of(twins)))] if with_r else []
    width = max(1.7, 0.45 * max(len(pair.letter) for pair in twins))
    parts = (columns[first : first + PAIRS_IN_A_ROW] for first in range(0, len(columns), PAIRS_IN_A_ROW))
    return stacked([_table([("", "d", "d²"), *part], width, 3 if with_r else 2) for part in parts])


def _table(columns: Sequence[Sequence[str]], column_width: float, rows: int) -> Scene:
    marks: list[Mark] = [
        Label(((x + 0.5) * column_width, y + 0.5), text, 0.58, palette.INK if x and y else palette.MUTED)
        for x, column in enumerate(columns)
        for y, text in enumerate(column[:rows])
        if text
    ]
    width = column_width * len(columns)
    marks.append(Lines([[(0, y), (width, y)] for y in (1, rows + 0.1)], palette.GRID, 0.04))
    return Scene(0, 0, width, rows + 0.2, [Group(marks)]).padded(top=0.3)
