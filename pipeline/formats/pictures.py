"""Pictures as people type them, turned into grids of marks and then into cells."""

import re
from collections.abc import Mapping, Sequence, Set

from gridproof.encodings.grid import Cell, Shape
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import quoted
from gridproof.pipeline.formats.text import latin

Grid = Sequence[Sequence[str]]
"""Rows of marks, perhaps ragged. A row is a string where every mark is one character."""

FILLED = frozenset("XxOo*#1")
EMPTY = frozenset("._0")
LAYOUT_BLANKS = EMPTY | {"", *"-–—•"}
SHAPE_MARKS = dict.fromkeys(FILLED, "X")
FINAL_MARKS = SHAPE_MARKS | dict.fromkeys("Oo", "O")


def lines_of(picture: str, longest_side: int = limits.PICTURE_SIDE) -> list[str]:
    """The rows as typed, without the blank lines around them. A blank line inside is an empty row."""
    limits.require_at_most(len(picture), limits.PICTURE_CHARACTERS, "characters in the picture")
    lines = []
    for line in without_margins(latin(picture).splitlines()):
        if "/" in line:
            lines += [row.strip() for row in line.strip().removesuffix("/").split("/")]
        else:
            lines.append(line.rstrip())
        limits.require_at_most(len(lines), longest_side, "rows")
    return lines


def without_margins(lines: Sequence[str], blank: str | None = None) -> list[str]:
    written = [number for number, line in enumerate(lines) if line.strip(blank)]
    return list(lines[written[0] : written[-1] + 1]) if written else []


def grid_of(lines: Sequence[str], longest_side: int = limits.PICTURE_SIDE) -> list[str]:
    """One mark a character; spaces only stand between cells."""
    rows = ["".join(line.split()) for line in lines]
    require_size(rows, longest_side)
    if EMPTY.isdisjoint("".join(rows)) and _may_use_spaces_as_cells(lines, rows):
        raise InputError("spaces seem to stand for empty cells, but they only separate cells; write `.`")
    return rows


def require_size(grid: Grid, longest_side: int) -> None:
    limits.require_at_most(len(grid), longest_side, "rows")
    limits.require_at_most(max(map(len, grid), default=0), longest_side, "columns")


def _may_use_spaces_as_cells(lines: Sequence[str], rows: Sequence[str]) -> bool:
    written = [line for line in lines if line.strip()]
    indents = {len(line) - len(line.lstrip()) for line in written}
    gaps_by_row = [set(map(len, re.split(r"\S", line.strip())[1:-1])) for line in written]
    if len(indents) > 1 or any(len(gaps) > 1 for gaps in gaps_by_row):
        return True
    is_ragged = len({len(row) for row in rows if row}) > 1
    return is_ragged and len(set().union(*gaps_by_row)) > 1


def marks_of(grid: Grid, blanks: Set[str] = EMPTY) -> dict[Cell, str]:
    """The cells that are not empty. (0, 0) is the top left, and empty rows and columns count."""
    return {(x, y): mark for y, row in enumerate(grid) for x, mark in enumerate(row) if mark not in blanks}


def shape_of(grid: Grid) -> Shape:
    """The cells of a seed, a board or a piece."""
    return frozenset(_meanings(grid, SHAPE_MARKS, "X for a cell"))


def final_of(grid: Grid) -> tuple[Shape, Shape]:
    """The seed and the added crosses of an X/O picture."""
    meanings = _meanings(grid, FINAL_MARKS, "X for the seed, O for an added cross")
    seed = frozenset(cell for cell, meaning in meanings.items() if meaning == "X")
    return seed, frozenset(meanings) - seed


def _meanings(grid: Grid, meaning_by_mark: Mapping[str, str], legend: str) -> dict[Cell, str]:
    marks = marks_of(grid)
    for cell, mark in marks.items():
        if mark not in meaning_by_mark:
            raise InputError(f"cell {cell} holds {quoted(mark)}; write {legend} and . for an empty one")
    return {cell: meaning_by_mark[mark] for cell, mark in marks.items()}
