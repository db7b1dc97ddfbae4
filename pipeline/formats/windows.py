"""Where in a sheet the board may lie: windows of its size, the likeliest first."""

from collections.abc import Container, Iterator, Sequence
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from gridproof.encodings.grid import EDGE_STEPS, Cell
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.pictures import LAYOUT_BLANKS, Grid
from gridproof.pipeline.formats.sheets import Sheet

MOST_WINDOWS = 3_000
SHORTEST_HEADING = 3


class Rank(NamedTuple):
    """More is likelier. `weight` is the number of cells that seem to belong to a drawing."""

    avoids_headings: bool
    weight: int
    lies_within: bool


class Windows:
    """Each window is named by its top left cell. `names` are the marks that name a piece."""

    def __init__(self, sheet: Sheet, width: int, height: int, names: Container[str]) -> None:
        self.sheet, self.width, self.height, self.names = sheet, width, height, names
        self.rows = [row.marks[: limits.PICTURE_SIDE] for row in sheet.rows]
        self.columns = max(map(len, self.rows), default=0)
        self.is_drawn = [[self._is_drawn(x, y) for x in range(len(row))] for y, row in enumerate(self.rows)]

    def by_likelihood(self) -> Iterator[list[Cell]]:
        """Groups of equally likely windows. None cuts through a drawing, or holds far less than another."""
        across, down = (1, 1) if self.sheet.is_open else (self.width, self.height)
        corners = ((x, y) for y in range(len(self.rows) - down + 1) for x in range(self.columns - across + 1))
        ranks = {corner: rank for corner in corners if (rank := self._rank(*corner)).weight}
        likeliest = sorted(ranks, key=ranks.__getitem__, reverse=True)[:MOST_WINDOWS]
        heaviest = 0
        for rank, group in groupby(likeliest, ranks.__getitem__):
            if 2 * rank.weight < heaviest:
                continue
            if whole := [corner for corner in group if not self._cuts_a_drawing(*corner)]:
                heaviest = max(heaviest, rank.weight)
                yield whole

    def grid(self, left: int, top: int) -> Grid:
        return [row[left : left + self.width] for row in self.rows[top : top + self.height]]

    def overlap(self, one: Cell, other: Cell) -> bool:
        return abs(one[0] - other[0]) < self.width and abs(one[1] - other[1]) < self.height

    def leave_pieces_out(self, corners: Sequence[Cell]) -> bool:
        """Whether a patch of the windows' marks, or of a piece's name, lies outside all of them."""
        inside = {mark for corner in corners for mark in self._marks(*corner)}
        return any(
            (mark in inside or mark in self.names)
            and mark in (self._at(x + 1, y), self._at(x, y + 1))
            and not any(0 <= x - left < self.width and 0 <= y - top < self.height for left, top in corners)
            for y, row in enumerate(self.rows)
            for x, mark in enumerate(row)
        )

    def _marks(self, left: int, top: int) -> set[str]:
        return set(chain(*self.grid(left, top))) - LAYOUT_BLANKS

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
        return mark != "" and (is_repeated or mark in LAYOUT_BLANKS or mark in self.names)

    def _rank(self, left: int, top: int) -> Rank:
        right, bottom = left + self.width, top + self.height
        weight = sum(sum(row[left:right]) for row in self.is_drawn[top:bottom])
        has_heading = weight > 0 and (_counts_on(self._row(left, top)) or _counts_on(self._column(left, top)))
        return Rank(not has_heading, weight, right <= self.columns and bottom <= len(self.rows))

    def _cuts_a_drawing(self, left: int, top: int) -> bool:
        """Cropping a grid that is too large could make it legal."""
        inside = self._marks(left, top)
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
