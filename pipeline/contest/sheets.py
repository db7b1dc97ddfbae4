"""A message as sheets: the tables of marks in which a grid may lie, among words and numbers of any kind."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import quoted
from gridproof.pipeline.formats.tables import DELIMITERS, mark_of
from gridproof.pipeline.formats.text import latin

MOST_LINES = 5_000
BOX = "\u2500-\u257f"
QUOTATION = re.compile(r"^ *(> ?)+")
FRAME_LINE = re.compile(rf"(?=.*([+=─━═]|--[: ]*\|[: ]*--))[-+=|:\s{BOX}]+")
WORD = re.compile(rf"""[^\s|,;"()\[\]{BOX}]+""")


class Row(NamedTuple):
    """A mark is "" where nothing is written."""

    line: int
    marks: Sequence[str]


class Sheet(NamedTuple):
    """A spreadsheet `is_open`: it leaves out the empty cells beyond its last row and column."""

    rows: Sequence[Row]
    is_open: bool = False
    page: str = ""

    def place(self, line: int) -> str:
        return f"row {line} of the sheet {quoted(self.page)}" if self.page else f"line {line}"


def lines_of_message(text: str) -> list[tuple[int, str]]:
    """Numbered, without the marks of a quoted reply, and without the lines that only draw a frame."""
    limits.require_at_most(text.count("\n"), MOST_LINES, "lines in a message")
    lines = (QUOTATION.sub("", line) for line in latin(text).split("\n"))
    return [(number, line) for number, line in enumerate(lines, 1) if not FRAME_LINE.fullmatch(line)]


def words_of(text: str) -> list[Row]:
    lines = lines_of_message(text)
    return [Row(number, WORD.findall(row)) for number, line in lines for row in line.split("/")]


def sheets_of_text(text: str, width: int) -> Iterator[Sheet]:
    """The cells of a row may be the characters of one word, the words of a line, or the fields of a line."""
    lines, words = lines_of_message(text), words_of(text)
    by_character = [Row(number, _characters(row, width)) for number, row in words]
    by_word = [Row(number, row if len(row) >= width else []) for number, row in words]
    yield from map(Sheet, chain(blocks_of(by_word), blocks_of(by_character)))
    for delimiter in (*DELIMITERS, "|"):
        if delimiter in text:
            rows = [Row(number, _fields(line, delimiter)) for number, line in lines]
            if _line_spacing(rows) > 1:
                rows = [row for row in rows if row.marks]
            yield Sheet(rows, is_open=True)


def blocks_of(rows: Sequence[Row]) -> list[list[Row]]:
    """The runs of rows that have marks. In a double-spaced message, one blank line does not end a run."""
    blocks: list[list[Row]] = []
    spacing, previous = _line_spacing(rows), 0
    for index, row in enumerate(rows):
        if row.marks:
            if not blocks or index - previous > spacing:
                blocks.append([])
            blocks[-1].append(row)
            previous = index
    return blocks


def _line_spacing(rows: Sequence[Row]) -> int:
    written = (index for index, row in enumerate(rows) if row.marks)
    steps = Counter(below - above for above, below in pairwise(written))
    return 2 if steps[2] > steps[1] else 1


def _characters(words: Sequence[str], width: int) -> list[str]:
    """The words that are as long as a row, with an empty cell after each."""
    return [mark for word in words if len(word) == width for mark in (*word, "")]


def _fields(line: str, delimiter: str) -> list[str]:
    try:
        fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []
    return [mark_of(field) if field.strip() else "" for field in fields] if len(fields) > 1 else []
