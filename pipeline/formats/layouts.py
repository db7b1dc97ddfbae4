"""Layouts as people send them: finding the grid in a message or a spreadsheet, and writing one.

The file is turned into sheets of marks (`sheets`), each sheet into windows of the board's size (`windows`),
and the likeliest windows into answers (`marks`).
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from gridproof.encodings.grid import Cell
from gridproof.encodings.packing import Packing
from gridproof.encodings.packing.placements import listed_placements
from gridproof.encodings.packing.symmetry import Representatives
from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.marks import Interpreter, Reading
from gridproof.pipeline.formats.pictures import LAYOUT_BLANKS, Grid, grid_of, lines_of
from gridproof.pipeline.formats.rejection import IllegalAnswer
from gridproof.pipeline.formats.sheets import Sheet, sheets_of_text
from gridproof.pipeline.formats.tables import read_table, without_comments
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


def read_layout(puzzle: Packing, text: str) -> Answer:
    """A file that is nothing but a grid may also leave out empty cells at the ends of its rows."""
    finder = Finder(puzzle)
    whole = finder.whole_grid(text)
    fits = len(whole) == puzzle.height and all(len(row) <= puzzle.width for row in whole)
    if fits and (find := finder.read(_marks_of(whole), Sheet([]), range(1, text.count("\n") + 2))):
        if find.reading.verdict.valid:
            return _answer_of(find)
        finder.finds.append(find)
    finder.search(sheets_of_text(text, puzzle.width))
    if not finder.finds and finder.is_lettered(whole):
        # It is plainly a layout, and the verifier can say what is wrong with it, such as its size.
        return {"layout": ["".join(_shown(mark) for mark in row).ljust(puzzle.width, ".") for row in whole]}
    return finder.answer()


def find_layout(puzzle: Packing, sheets: Iterable[Sheet]) -> Answer:
    finder = Finder(puzzle)
    finder.search(sheets)
    return finder.answer()


class Finder:
    """Collects the grids of one file. `doubts` say why others, which looked like grids, could not be read."""

    def __init__(self, puzzle: Packing) -> None:
        self.puzzle, self.interpreter = puzzle, Interpreter(puzzle)
        self.finds: list[Find] = []
        self.doubts: list[tuple[int, str]] = []
        self.readings_left = MOST_READINGS

    def whole_grid(self, text: str) -> Grid:
        """The file as one grid, or no rows if it is not one."""
        try:
            text = without_comments(text)
            table = read_table(text)
            return _without_empty_edges(table, self.puzzle.height) if table else grid_of(lines_of(text))
        except InputError as error:
            self.doubts.append((0, str(error)))
            return []

    def is_lettered(self, grid: Grid) -> bool:
        marks = set(_marks_of(grid).values())
        has_gaps = not grid or any(LAYOUT_BLANKS.issuperset(row) for row in grid)
        return not has_gaps and all(len(mark) == 1 and mark in self.interpreter.names for mark in marks)

    def search(self, sheets: Iterable[Sheet]) -> None:
        for sheet in sheets:
            self.finds += self._finds_in(sheet)

    def read(self, marks: Mapping[Cell, str], sheet: Sheet, lines: Sequence[int]) -> Find | None:
        self.readings_left -= 1
        if self.readings_left < 0:
            raise InputError("too much of the file looks like a grid; send the layout by itself")
        try:
            return Find(self.interpreter.read(marks), marks, sheet, lines)
        except InputError as error:
            self.doubts.append((len(marks), str(error)))
            return None

    def answer(self) -> Answer:
        """Small drawings, such as a legend, and pictures of the puzzle itself are not taken for answers."""
        finds = [find for find in self.finds if not self._is_the_puzzle(find)] or self.finds
        largest = max((len(find.marks) for find in finds), default=0)
        finds = [find for find in finds if 2 * len(find.marks) >= largest]
        size, doubt = max(self.doubts, default=(0, ""))
        if not finds:
            cause = f"no layout of {self.puzzle.width} by {self.puzzle.height} cells was found"
            raise InputError(f"{cause}: {doubt}" if doubt else cause)
        best = min(finds, key=lambda find: find.faults)
        if rival := next((find for find in finds if find.is_rival_of(best)), None):
            one, other = sorted((best, rival), key=lambda find: find.lines[0])
            raise InputError(f"two grids could be meant, at {one.place} and at {other.place}; send only one")
        if size > 2 * largest and not best.reading.verdict.valid:
            raise InputError(doubt)
        return _answer_of(best)

    def _is_the_puzzle(self, find: Find) -> bool:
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
        marks, (_, top), sheet = windows.marks(*corner), corner, windows.sheet
        lines = [row.line for row in sheet.rows[top : top + self.puzzle.height]]
        return self.read(marks, sheet, lines) if marks else None


def _require_one_value(shifts: Sequence[Find]) -> None:
    """With empty cells around it, a grid in a spreadsheet does not show where the board's edges are."""
    if len({find.reading.verdict.value for find in shifts if find.reading.verdict.valid}) > 1:
        raise InputError(
            f"the grid at {shifts[0].place} could lie on the board in two ways; write `.` in its empty cells"
        )


def _answer_of(find: Find) -> Answer:
    if find.reading.answer is None:
        raise IllegalAnswer(*find.reading.verdict.errors)
    return find.reading.answer


def _marks_of(grid: Grid) -> dict[Cell, str]:
    cells = ((x, y, mark) for y, row in enumerate(grid) for x, mark in enumerate(row))
    return {(x, y): mark for x, y, mark in cells if mark not in LAYOUT_BLANKS}


def _shown(mark: str) -> str:
    return "." if mark in LAYOUT_BLANKS else mark


def _without_empty_edges(table: Grid, height: int) -> Grid:
    """A spreadsheet saves the cells in use, not the board: its empty edges may be short or long."""
    marks = _marks_of(table)
    columns = 1 + max((x for x, _ in marks), default=0)
    rows = max(height, 1 + max((y for _, y in marks), default=0))
    return [[marks.get((x, y), ".") for x in range(columns)] for y in range(rows)]


def layout_shape(puzzle: Packing, answer: Answer) -> Hashable:
    """Equal for two layouts exactly when a symmetry of the puzzle takes one to the other."""
    return Representatives(puzzle)(puzzle.placements_in(answer))


def layout_text(question: Mapping[str, Any], answer: Answer) -> str:
    """Letters if they can say the answer, or else words: `P:3#2` is the second P of set 3."""
    if answer.get("layout") is not None:
        return "".join(f"{row}\n" for row in answer["layout"])
    pieces = listed_placements(answer["placements"])
    copies, seen, labels = Counter(piece.key for piece in pieces), Counter[Hashable](), {}
    for piece in pieces:
        seen[piece.key] += 1
        label = piece.name if question["sets"] == 1 else f"{piece.name}:{piece.colour + 1}"
        if copies[piece.key] > 1 or label.isdigit():  # a bare 0 would be an empty cell
            label += f"#{seen[piece.key]}"
        labels |= dict.fromkeys(piece.cells, label)
    board, width = question["board"], max(map(len, labels.values()), default=1)
    rows = ([labels.get((x, y), ".").ljust(width) for x in range(len(row))] for y, row in enumerate(board))
    return "".join(" ".join(row).rstrip() + "\n" for row in rows)
