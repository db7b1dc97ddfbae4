"""Finds the one layout in a file, or says where the file leaves a doubt."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from gridproof.encodings.grid import Shape
from gridproof.encodings.packing.placements import listed_placements
from gridproof.pipeline.contest.marks import Interpreter
from gridproof.pipeline.contest.notations import Reading
from gridproof.pipeline.contest.sheets import Sheet
from gridproof.pipeline.contest.strays import Strays
from gridproof.pipeline.contest.windows import Window, Windows
from gridproof.pipeline.errors import InputError

MOST_READINGS = 300


class NoLayout(InputError):
    """No window of the file can be read at all."""


class Find(NamedTuple):
    """A window that could be the answer."""

    window: Window
    reading: Reading

    @property
    def faults(self) -> int:
        return len(self.reading.verdict.errors)

    def differs_from(self, best: "Find") -> bool:
        """Not if it is the same answer written twice, or the same text seen in another way."""
        if self.window.sheet is best.window.sheet or not self.window.shares_a_line_with(best.window):
            return self._content() != best._content()
        # In a workbook, letters and fills must not tell of different pieces.
        return bool(self.window.sheet.page) and not self.faults and not self._covered() <= best._covered()

    def _content(self) -> Hashable:
        if self.faults or self.reading.answer is None:
            return self.reading.cells
        pieces = listed_placements(self.reading.answer["placements"])
        return frozenset(piece.cells for piece in pieces), self.reading.verdict.value

    def _covered(self) -> Shape:
        return frozenset((x + self.window.left, y + self.window.top, *z) for x, y, *z in self.reading.cells)


class Finder:
    """`quotes` are pictures of the puzzle. `doubts` has the size and the cause of each unreadable window."""

    def __init__(self, interpreter: Interpreter) -> None:
        self.interpreter = interpreter
        self.quotes: list[Window] = []
        self.doubts: list[tuple[int, str]] = []
        self.readings_left = MOST_READINGS

    def find(self, sheets: Sequence[Sheet], text: str = "") -> Reading:
        """`text` is the message that the sheets were made from, if they were."""
        finds = [find for sheet in sheets for find in self._finds_in(sheet)]
        if not finds:
            size = " by ".join(map(str, self.interpreter.puzzle.size))
            causes = f"no layout of {size} cells was found", max(self.doubts, default=(0, ""))[1]
            raise NoLayout(": ".join(filter(None, causes)))
        # A small drawing that is no legal answer may be a legend. It is left to be judged as a stray.
        largest = max(len(find.reading.cells) for find in finds)
        finds = [find for find in finds if not find.faults or 2 * len(find.reading.cells) >= largest]
        best = min(finds, key=lambda find: find.faults)
        if rival := next((find for find in finds if find.differs_from(best)), None):
            one, other = sorted((best.window, rival.window), key=lambda window: window.lines[0])
            raise InputError(f"two grids could be meant, at {one.place} and at {other.place}; send only one")
        self._require_no_strays(best, [find.window for find in finds], sheets, text)
        return best.reading

    def _require_no_strays(self, best: Find, read: list[Window], sheets: Sequence[Sheet], text: str) -> None:
        strays = Strays(self.interpreter, best.window, read + self.quotes)
        found = [*strays.in_text(text), *(stray for sheet in sheets for stray in strays.in_sheet(sheet))]
        # Where every piece must be placed, a few cells can neither add to a layout nor be another one.
        is_legend = 2 * sum(stray.cells for stray in found) <= len(best.reading.cells)
        if found and not (is_legend and self.interpreter.needs_every_piece):
            raise InputError(
                f"{found[0].place} looks like part of a layout, and lies outside the grid at "
                f"{best.window.place}; send one grid of the board's size"
            )

    def _finds_in(self, sheet: Sheet) -> list[Find]:
        """The likeliest grid, and then any others of some size that lie apart from it."""
        taken: list[Find] = []
        for group in Windows(
            sheet, *self.interpreter.flat_size, self.interpreter.notations.names
        ).by_likelihood():
            explained = [find.window for find in taken] + self.quotes
            apart = [window for window in group if not any(map(window.overlaps, explained))]
            finds = [find for window in apart if (find := self._read(window))]
            while finds:
                taken.append(best := min(finds, key=lambda find: find.faults))
                _require_one_value([find for find in finds if find.window.overlaps(best.window)])
                finds = [find for find in finds if not find.window.overlaps(best.window)]
        return taken

    def _read(self, window: Window) -> Find | None:
        if not window.marks:
            return None
        if self.interpreter.is_the_puzzle(window.grid):
            self.quotes.append(window)
            return None
        self.readings_left -= 1
        if self.readings_left < 0:
            raise InputError("too much of the file looks like a grid; send the layout by itself")
        try:
            return Find(window, self.interpreter.read(window.grid))
        except InputError as error:
            self.doubts.append((len(window.marks), f"in the grid at {window.place}, {error}"))
            return None


def _require_one_value(shifts: Sequence[Find]) -> None:
    """With empty cells around it, a grid in a spreadsheet does not show where the board's edges are."""
    if len({find.reading.verdict.value for find in shifts if not find.faults}) > 1:
        place = shifts[0].window.place
        raise InputError(
            f"the grid at {place} could lie on the board in two ways; write `.` in its empty cells"
        )
