"""Finds the one layout in a message or a spreadsheet.

The file is seen as sheets of marks (`sheets`), each sheet as windows of the board's size (`windows`), and the
likeliest windows are read as answers (`marks`).
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from gridproof.encodings.grid import Cell
from gridproof.encodings.packing import Packing
from gridproof.encodings.packing.placements import listed_placements
from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.marks import Interpreter, Reading
from gridproof.pipeline.formats.pictures import LAYOUT_BLANKS, Grid, marks_of
from gridproof.pipeline.formats.rejection import IllegalAnswer
from gridproof.pipeline.formats.sheets import Sheet
from gridproof.pipeline.formats.windows import Windows

MOST_READINGS = 300


class Find(NamedTuple):
    """A grid that could be the answer. `lines` are the page and the line of each of its rows."""

    reading: Reading
    marks: Mapping[Cell, str]
    sheet: Sheet
    lines: Sequence[int]

    @property
    def place(self) -> str:
        return self.sheet.place(self.lines[0])

    @property
    def faults(self) -> int:
        return len(self.reading.verdict.errors)

    def is_rival_of(self, other: "Find") -> bool:
        """Not if it is the same text seen in another way, or the same answer written twice."""
        shares_lines = self.sheet.page == other.sheet.page and not set(self.lines).isdisjoint(other.lines)
        if shares_lines and self.sheet is not other.sheet:
            return False
        return self._pieces() != other._pieces()

    def _pieces(self) -> Hashable:
        if not self.reading.verdict.valid or self.reading.answer is None:
            return frozenset(self.marks)
        return frozenset(piece.cells for piece in listed_placements(self.reading.answer["placements"]))


class Finder:
    """Collects the grids of one file. `doubts` has the size of each that could not be read, and the cause."""

    def __init__(self, puzzle: Packing) -> None:
        self.puzzle, self.interpreter = puzzle, Interpreter(puzzle)
        self.finds: list[Find] = []
        self.doubts: list[tuple[int, str]] = []
        self.readings_left = MOST_READINGS

    def search(self, sheets: Iterable[Sheet]) -> None:
        for sheet in sheets:
            self.finds += [find for find in self._finds_in(sheet) if not self._is_the_puzzle(find)]

    def read(self, grid: Grid, sheet: Sheet, lines: Sequence[int]) -> Find | None:
        self.readings_left -= 1
        if self.readings_left < 0:
            raise InputError("too much of the file looks like a grid; send the layout by itself")
        marks = marks_of(grid, LAYOUT_BLANKS)
        try:
            return Find(self.interpreter.read(grid), marks, sheet, lines)
        except InputError as error:
            self.doubts.append((len(marks), str(error)))
            return None

    def answer(self) -> Answer:
        """A small drawing, such as a legend, is not taken for a second answer."""
        largest = max((len(find.marks) for find in self.finds), default=0)
        finds = [find for find in self.finds if 2 * len(find.marks) >= largest]
        size, doubt = max(self.doubts, default=(0, ""))
        if not finds:
            cause = f"no layout of {self.puzzle.width} by {self.puzzle.height} cells was found"
            raise InputError(f"{cause}: {doubt}" if doubt else cause)
        best = min(finds, key=lambda find: find.faults)
        if rival := next((find for find in finds if find.is_rival_of(best)), None):
            one, other = sorted((best, rival), key=lambda find: find.lines[0])
            raise InputError(f"two grids could be meant, at {one.place} and at {other.place}; send only one")
        if best.faults and size > 2 * largest:  # the real entry is the larger grid, which could not be read
            raise InputError(doubt)
        if best.reading.answer is None:
            raise IllegalAnswer(*best.reading.verdict.errors)
        return best.reading.answer

    def _is_the_puzzle(self, find: Find) -> bool:
        """A reply may quote the empty board, or the given pieces."""
        given = {cell for piece in self.puzzle.given for cell in piece.cells}
        is_board = find.marks.keys() == self.puzzle.board and len(set(find.marks.values())) == 1
        return is_board or find.marks.keys() == given

    def _finds_in(self, sheet: Sheet) -> list[Find]:
        """The likeliest grid, and then any others of some size that lie apart from it."""
        windows = Windows(sheet, self.puzzle.width, self.puzzle.height, self.interpreter.names)
        taken: dict[Cell, Find] = {}
        for corners in windows.by_likelihood():
            apart = [
                corner for corner in corners if not any(windows.overlap(corner, other) for other in taken)
            ]
            finds = {corner: find for corner in apart if (find := self._read_window(windows, corner))}
            while finds:
                best = min(finds, key=lambda corner: finds[corner].faults)
                taken[best] = finds[best]
                _require_one_value(
                    [finds.pop(corner) for corner in list(finds) if windows.overlap(best, corner)]
                )
        # What lies outside may be a legend, or the rest of a grid that is too large. Only a full set tells.
        needs_every_piece = all(piece.least == piece.most for piece in self.puzzle.stock.values())
        is_complete = needs_every_piece and any(not find.faults for find in taken.values())
        if taken and not is_complete and windows.leave_pieces_out(list(taken)):
            self.doubts.append((len(self.puzzle.board), "the pieces are spread over more than the board"))
            return []
        return list(taken.values())

    def _read_window(self, windows: Windows, corner: Cell) -> Find | None:
        grid, (_, top), sheet = windows.grid(*corner), corner, windows.sheet
        lines = [row.line for row in sheet.rows[top : top + self.puzzle.height]]
        return self.read(grid, sheet, lines) if marks_of(grid, LAYOUT_BLANKS) else None


def _require_one_value(shifts: Sequence[Find]) -> None:
    """With empty cells around it, a grid in a spreadsheet does not show where the board's edges are."""
    if len({find.reading.verdict.value for find in shifts if find.reading.verdict.valid}) > 1:
        raise InputError(
            f"the grid at {shifts[0].place} could lie on the board in two ways; write `.` in its empty cells"
        )
