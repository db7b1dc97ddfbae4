"""What looks like a drawing and lies outside the grids that were read: more pieces, or a faulty grid."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from gridproof.encodings.lattice import SQUARE
from gridproof.pipeline.contest.marks import Interpreter, areas_of
from gridproof.pipeline.contest.sheets import Row, Sheet, words_of
from gridproof.pipeline.contest.windows import Window
from gridproof.pipeline.formats.pictures import LAYOUT_BLANKS, marks_of

SHORTEST_ROW = 3
NEAR = 3  # lines from one row to the next: a short or an empty row may lie between


class Stray(NamedTuple):
    place: str
    cells: int


class Strays:
    """`layout` is the window that holds the answer, and `explained` are all that need no explaining."""

    def __init__(self, interpreter: Interpreter, layout: Window, explained: Sequence[Window]) -> None:
        self.interpreter, self.layout, self.explained = interpreter, layout, explained
        self.own_marks = set(layout.marks.values())
        self.known_marks = self.own_marks | interpreter.notations.names.keys()
        question = interpreter.puzzle.describe()
        pictures = [*question["board"], *question.get("given", ())]
        self.rows_of_the_puzzle = {row.rstrip(".") for row in pictures if isinstance(row, str)} - {""}

    def in_sheet(self, sheet: Sheet) -> Iterator[Stray]:
        """In a spreadsheet: patches that have the layout's marks, a piece's name or a piece's shape."""
        if not sheet.is_open:
            return
        # The sheets of one page have the same cells. Those of a message only have the same lines.
        same_page = [window for window in self.explained if window.sheet.page == sheet.page]
        near = [window for window in same_page if sheet.page or window.sheet is sheet]
        lines = {line for window in same_page if window not in near for line in window.lines}
        rows = [() if row.line in lines else row.marks for row in sheet.rows]
        marks = marks_of(rows, LAYOUT_BLANKS - {"0"})
        outside = {cell for cell in marks if not any(cell in window for window in near)}
        for cluster in SQUARE.regions(outside):
            areas = areas_of({cell: marks[cell] for cell in cluster if marks[cell] != "0"})
            patches = [
                (mark, part) for mark in areas for part in SQUARE.regions(areas[mark]) if len(part) > 1
            ]
            # Totals repeat the numbers that label pieces, so a number is known only by its shape.
            is_known = any(mark in self.known_marks and not mark.isdigit() for mark, _ in patches)
            in_pieces = sum(len(patch) for _, patch in patches if self.interpreter.looks_like_a_piece(patch))
            if is_known or 2 * in_pieces > len(cluster):
                yield Stray(sheet.place(sheet.rows[min(y for _, y in cluster)].line), len(cluster))

    def in_text(self, text: str) -> Iterator[Stray]:
        """In a message: two lines close together that look like rows, or one word that is just like a row."""
        rows = list(self._words_left(text))
        own_rows = {"".join(row) for row in self.layout.grid}
        for line, words in rows:
            if any(self._is_a_whole_row(row) and "".join(row) not in own_rows for row in (words, *words)):
                yield Stray(f"line {line}", self.layout.width * self.layout.height)
        drawn = [row for row in rows if self._looks_like_a_row(row.marks)]
        paired = {n for n, (one, other) in enumerate(pairwise(drawn)) if other.line - one.line <= NEAR}
        block = [row for n, row in enumerate(drawn) if n in paired or n - 1 in paired]
        marks = "".join(word for row in block for word in row.marks)
        if len(set(marks)) > 1 and (cells := sum(mark not in LAYOUT_BLANKS for mark in marks)):
            yield Stray(f"line {block[0].line}", cells)

    def _words_left(self, text: str) -> Iterator[Row]:
        used: Counter[tuple[int, str]] = Counter()
        for window in self.explained:
            for line, row in zip(window.lines, window.grid, strict=True):
                used.update((line, word) for word in ("".join(row), *row))
        for line, words in words_of(text):
            left = []
            for word in words:
                used[line, word] -= 1
                if used[line, word] < 0 and word.rstrip(".") not in self.rows_of_the_puzzle:
                    left.append(word)
            if left:
                yield Row(line, left)

    def _is_a_whole_row(self, marks: Sequence[str]) -> bool:
        drawn = set(marks) - LAYOUT_BLANKS
        has_length = len(marks) == self.layout.width >= SHORTEST_ROW
        return has_length and bool(drawn) and drawn <= self.own_marks and len(set(marks)) < len(marks)

    def _looks_like_a_row(self, words: Sequence[str]) -> bool:
        """A row of characters with no dot must be about as wide as the board, or many words would be rows."""
        width, characters = self.layout.width, "".join(words)
        half = min(width, max(SHORTEST_ROW, width // 2))
        shortest = half if "." in characters.rstrip(".") or ".." in characters else max(half, width - 1)
        return self._is_mostly_drawn(words, half) or self._is_mostly_drawn(characters, shortest)

    def _is_mostly_drawn(self, marks: Sequence[str], shortest: int) -> bool:
        """Whether two thirds of the marks are known, or repeat the one beside them. Dots weigh more."""
        runs = [(mark, len(list(run))) for mark, run in groupby(marks)]
        drawn = sum(n for mark, n in runs if n > 1 or mark in self.known_marks or mark in LAYOUT_BLANKS)
        return len(marks) >= shortest and 3 * drawn + marks.count(".") >= 2 * len(marks)
