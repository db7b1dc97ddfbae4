"""Where in a sheet the board may lie: windows of its size, the likeliest first."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from gridproof.encodings.grid import EDGE_STEPS, Cell
from gridproof.pipeline.contest.sheets import Sheet
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.pictures import LAYOUT_BLANKS, Grid, marks_of

MOST_WINDOWS = 3_000
SHORTEST_HEADING = 3


@dataclass(frozen=True, eq=False)
class Window:
    sheet: Sheet
    left: int
    top: int
    width: int
    height: int

    @cached_property
    def grid(self) -> Grid:
        rows = self.sheet.rows[self.top : self.top + self.height]
        return [row.marks[self.left : self.left + self.width] for row in rows]

    @cached_property
    def marks(self) -> dict[Cell, str]:
        return marks_of(self.grid, LAYOUT_BLANKS)

    @property
    def lines(self) -> list[int]:
        return [row.line for row in self.sheet.rows[self.top : self.top + self.height]]

    @property
    def place(self) -> str:
        return self.sheet.place(self.lines[0])

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.left < self.width and 0 <= cell[1] - self.top < self.height

    def overlaps(self, other: "Window") -> bool:
        is_near = abs(self.left - other.left) < self.width and abs(self.top - other.top) < self.height
        return is_near and self.sheet is other.sheet

    def shares_a_line_with(self, other: "Window") -> bool:
        return self.sheet.page == other.sheet.page and not set(self.lines).isdisjoint(other.lines)


class Rank(NamedTuple):
    """More is likelier.

    `headings` counts those just above the window and just left of it, and `weight` the cells in it that seem
    to belong to a drawing.
    """

    headings: int
    holds_no_headings: bool
    weight: int
    starts_the_sheet: bool


class Windows:
    """`names` are the marks that name a piece."""

    def __init__(self, sheet: Sheet, width: int, height: int, names: Container[str]) -> None:
        self.sheet, self.width, self.height, self.names = sheet, width, height, names
        self.rows = [row.marks[: limits.PICTURE_SIDE] for row in sheet.rows]
        drawn = {cell: mark for cell, mark in marks_of(self.rows, {""}).items() if self._is_drawn(*cell)}
        numbers = {cell for cell, mark in drawn.items() if mark.isdigit()}
        letters = sum(mark not in LAYOUT_BLANKS and not mark.isdigit() for mark in drawn.values())
        # Beside a drawing in letters, a row and a column of numbers are totals, however much they repeat.
        cells = drawn.keys() - numbers if len(numbers) <= min(width + height, 2 * letters) else drawn
        self.is_drawn = [[(x, y) in cells for x in range(len(row))] for y, row in enumerate(self.rows)]

    def by_likelihood(self) -> Iterator[list[Window]]:
        """Groups of equally likely windows. None cuts through a drawing, or holds far less than another."""
        across, down = (1, 1) if self.sheet.is_open else (self.width, self.height)
        columns = max(map(len, self.rows), default=0)
        corners = ((x, y) for y in range(len(self.rows) - down + 1) for x in range(columns - across + 1))
        ranks = {corner: rank for corner in corners if (rank := self._rank(*corner))}
        if any(rank.headings == 2 for rank in ranks.values()):  # they say exactly where the board lies
            ranks = {corner: rank for corner, rank in ranks.items() if rank.headings == 2}
        likeliest = sorted(ranks, key=ranks.__getitem__, reverse=True)[:MOST_WINDOWS]
        heaviest = 0
        for rank, group in groupby(likeliest, ranks.__getitem__):
            windows = (Window(self.sheet, left, top, self.width, self.height) for left, top in group)
            if 2 * rank.weight >= heaviest and (whole := [w for w in windows if not self._cuts_a_drawing(w)]):
                heaviest = max(heaviest, rank.weight)
                yield whole

    def _at(self, x: int, y: int) -> str:
        return self.rows[y][x] if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y]) else ""

    def _row(self, left: int, y: int) -> list[str]:
        return [self._at(x, y) for x in range(left, left + self.width)]

    def _column(self, x: int, top: int) -> list[str]:
        return [self._at(x, y) for y in range(top, top + self.height)]

    def _is_drawn(self, x: int, y: int) -> bool:
        """Unlike the words and numbers around it, a drawing repeats its marks in neighbouring cells."""
        mark = self._at(x, y)
        is_repeated = any(self._at(x + dx, y + dy) == mark for dx, dy in EDGE_STEPS)
        return is_repeated or mark in LAYOUT_BLANKS or mark in self.names

    def _rank(self, left: int, top: int) -> Rank | None:
        weight = sum(sum(row[left : left + self.width]) for row in self.is_drawn[top : top + self.height])
        if not weight:
            return None
        has_heading = _counts_on(self._row(left, top)) or _counts_on(self._column(left, top))
        headings = _counts_on(self._row(left, top - 1)) + _counts_on(self._column(left - 1, top))
        return Rank(headings, not has_heading, weight, left == top == 0)

    def _cuts_a_drawing(self, window: Window) -> bool:
        """Cropping a grid that is too large could make it legal."""
        inside, left, top = set(window.marks.values()), window.left, window.top
        rows = [self._row(left, y) for y in (top - 1, top + self.height)]
        columns = [self._column(x, top) for x in (left - 1, left + self.width)]
        for line in rows + columns:
            if "." in line and not self.sheet.is_open:  # typed dots draw the board, so this one is larger
                return True
            marks = [mark for mark in line if mark not in LAYOUT_BLANKS]
            is_legend = len(set(marks)) == len(marks) >= SHORTEST_HEADING
            if marks and not is_legend and all(mark in inside or mark in self.names for mark in marks):
                return True
        return False


def _counts_on(line: Sequence[str]) -> bool:
    """Whether these are the headings of rows or columns, as 1, 2, 3 or C, B, A. One may be the corner."""
    if len(line) < SHORTEST_HEADING or not all(mark.isascii() and len(mark) < 4 for mark in line[1:]):
        return False
    numbers = [int(mark) if mark.isdigit() else ord(mark[:1] or " ") for mark in line[1:]]
    steps = {after - before for before, after in pairwise(numbers)}
    return steps in ({1}, {-1}) and line[0] not in line[1:]
