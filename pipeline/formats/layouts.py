"""Layouts as text: a letter in each cell, or only each cell's colour."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from gridproof.encodings.packing import Packing
from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.formats.cutting import cut_into_pieces
from gridproof.pipeline.formats.pictures import grid_of, layout_of, lines_of, marks_of
from gridproof.pipeline.formats.tables import read_table


def read_layout(puzzle: Packing, text: str) -> Answer:
    if table := read_table(text):
        # A spreadsheet saves the cells in use, not the board: its empty edges may be short or long.
        rows = [row.rstrip(".").ljust(puzzle.width, ".") for row in layout_of(table, puzzle.width)]
        rows += ["." * puzzle.width] * (puzzle.height - len(rows))
        while len(rows) > puzzle.height and not rows[-1].strip("."):
            rows.pop()
    else:
        rows = layout_of(grid_of(lines_of(text)), puzzle.width)
    fits = len(rows) == puzzle.height and all(len(row) == puzzle.width for row in rows)
    return cut_into_pieces(puzzle, rows) if fits and _shows_only_colours(puzzle, rows) else {"layout": rows}


def _shows_only_colours(puzzle: Packing, rows: Sequence[str]) -> bool:
    """A colour may be written with a piece's letter, as X often is. It then covers too many cells."""
    counts = Counter(marks_of(rows).values())
    if not 0 < len(counts) <= puzzle.sets:
        return False
    letters = {mark.upper() for mark in counts}
    if not letters <= puzzle.pieces.keys():
        return True
    is_overfull = any(count > len(puzzle.pieces[mark.upper()]) for mark, count in counts.items())
    return is_overfull and (len(letters) > 1 or letters <= {"X", "O"})


def layout_text(question: Mapping[str, Any], answer: Answer) -> str:
    return "".join(f"{row}\n" for row in answer["layout"])


def colours_text(answer: Answer) -> str:
    """A two-colour grid: 1 for the first set and 2 for the second."""
    rows = ("".join(m if m == "." else "1" if m.isupper() else "2" for m in row) for row in answer["layout"])
    return "".join(f"{row}\n" for row in rows)
