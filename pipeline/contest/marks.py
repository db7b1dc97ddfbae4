"""Which marks of a board-sized grid stand for empty cells. `notations` reads the others."""

import re
from collections import defaultdict
from collections.abc import Mapping, Set
from math import prod

from gridproof.encodings.grid import Cell, Shape
from gridproof.encodings.packing import Packing
from gridproof.pipeline.contest.notations import CellsByMark, Notations, Reading
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.pictures import LAYOUT_BLANKS, Grid, marks_of

NUMBER = re.compile("-?[0-9]+")
COLOURLESS = frozenset("⬜⬛⚪⚫□◻◼▫▪")
WRITE_DOTS = "write `.` for an empty cell"

Marks = Mapping[Cell, str]


def areas_of(marks: Marks) -> CellsByMark:
    cells = defaultdict(set)
    for cell, mark in marks.items():
        cells[mark].add(cell)
    return {mark: frozenset(cells[mark]) for mark in sorted(cells)}


class Interpreter:
    """`flat_size` is that of the grid. A cubic board has the rows of its layers, one after another."""

    def __init__(self, puzzle: Packing) -> None:
        self.puzzle, self.notations = puzzle, Notations(puzzle)
        self.flat_size = puzzle.width, prod(puzzle.size[1:])
        self.needs_every_piece = all(piece.least == piece.most for piece in puzzle.stock.values())

    def read(self, grid: Grid) -> Reading:
        """The legal reading, or else the one with the fewest errors. Raises `InputError` if there is none."""
        marks = self._marks(grid)
        # With nothing left, the numbers may as well be colours that lie exactly on their own points.
        marks = self._without_points(marks) or marks
        areas = self._areas(marks, LAYOUT_BLANKS)
        readings, doubts = self.notations.readings(areas)
        is_legal = any(reading.verdict.valid for reading in readings)
        blanks = {marks.get(cell, ".") for cell in self.puzzle.usable} & LAYOUT_BLANKS
        if not blanks:
            for sign in self._own_signs(areas, is_legal):
                others = {mark: areas[mark] for mark in areas if mark != sign}
                readings += self.notations.readings(others, is_guess=True)[0]
        elif not areas or not all(map(self.notations.name_in, areas)):
            # A sign such as `0` may be a label, and probably is one where another sign marks empty cells.
            for sign in sorted(blanks - {"."}):
                with_sign = self._areas(marks, LAYOUT_BLANKS - {sign})
                legal = [one for one in self.notations.readings(with_sign)[0] if one.verdict.valid]
                if len(blanks) > 1 and legal:
                    return legal[0]
                if len(blanks) > 1 and is_legal and self._may_hide_a_piece(with_sign[sign]):
                    raise InputError(f"it is not clear whether {sign!r} is a piece; {WRITE_DOTS}")
                readings += legal
        if sum(reading.verdict.valid for reading in readings) > 1:
            raise InputError(f"it is not clear which mark stands for no piece; {WRITE_DOTS}")
        if not readings:
            raise InputError(doubts[0] if doubts else "the marks do not form the puzzle's pieces")
        return min(readings, key=lambda reading: len(reading.verdict.errors))

    def is_the_puzzle(self, grid: Grid) -> bool:
        """A reply may quote the board, its points or the given pieces."""
        marks = self._without_points(self._marks(grid))
        drawn = {cell for cell in marks if marks[cell] not in LAYOUT_BLANKS}
        is_board = drawn == self.puzzle.board and len({marks[cell] for cell in drawn}) == 1
        return is_board or not drawn or drawn == {cell for piece in self.puzzle.given for cell in piece.cells}

    def looks_like_a_piece(self, patch: Shape) -> bool:
        return self.notations.is_a_piece(frozenset(self._cell(*cell) for cell in patch))

    def _marks(self, grid: Grid) -> Marks:
        return {self._cell(*cell): mark for cell, mark in marks_of(grid, {"", "."}).items()}

    def _cell(self, x: int, row: int) -> Cell:
        layer, y = divmod(row, self.puzzle.height)
        return (x, y, layer) if self.puzzle.lattice.dimensions == 3 else (x, row)

    def _without_points(self, marks: Marks) -> Marks:
        """Pieces may be written over the points, if every other cell still shows its own."""
        points, others = (
            self.puzzle.points,
            {c: mark for c, mark in marks.items() if not NUMBER.fullmatch(mark)},
        )
        is_shown = (
            marks.get(cell, "0") == str(points.get(cell, 0)) for cell in self.puzzle.usable - others.keys()
        )
        return others if points and all(is_shown) else marks

    def _areas(self, marks: Marks, blanks: Set[str]) -> CellsByMark:
        """Without the signs that only show the board's holes. With one set, lower case means nothing."""
        marks = {cell: mark for cell, mark in marks.items() if mark not in blanks}
        if self.puzzle.sets == 1 and all(mark.islower() for mark in marks.values()):
            marks = {
                c: mark if self.notations.is_bare_name(mark) else mark.upper() for c, mark in marks.items()
            }
        areas = areas_of(marks).items()
        return {mark: area for mark, area in areas if mark[0].isalnum() or area & self.puzzle.usable}

    def _own_signs(self, areas: CellsByMark, is_legal: bool) -> list[str]:
        """Where no cell is blank, the marks that may be the writer's own sign for an empty one."""
        if self.puzzle.must_cover >= self.puzzle.usable:
            return []
        unnamed = [mark for mark in areas if not self.notations.name_in(mark)]
        signs = [mark for mark in unnamed if not mark[0].isalnum()]
        return sorted(COLOURLESS.intersection(signs)) or [
            mark
            for mark in unnamed
            if [mark] == signs or not (is_legal or self._may_hide_a_piece(areas[mark]))
        ]

    def _may_hide_a_piece(self, cells: Shape) -> bool:
        """Whether taking these cells for empty could drop a piece, sound or not, from a layout unnoticed."""
        is_small = len(cells) <= 1 + max(map(len, self.notations.all_shapes))
        return not self.needs_every_piece and (is_small or self.notations.are_mostly_pieces([cells]))
