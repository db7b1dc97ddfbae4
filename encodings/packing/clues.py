"""The clues that a setter can take from a layout: its pieces, its cells and its counts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from gridproof.encodings.grid import Cell
from gridproof.encodings.packing.placements import Placement, in_order
from gridproof.encodings.packing.puzzle import Packing

KINDS = ("pieces", "cells", "counts")


class CellClue(NamedTuple):
    cell: Cell
    is_covered: bool


class CountClue(NamedTuple):
    line: str  # "row" or "column"
    number: int
    covered: int


Clue = Placement | CellClue | CountClue


def clues_from(puzzle: Packing, layout: Sequence[Placement], kind: str) -> list[Clue]:
    """All the clues of one of the `KINDS` that are true of the layout."""
    covered = {cell for piece in layout for cell in piece.cells}
    if kind == "pieces":
        return list(layout)
    if kind == "cells":
        return [CellClue(cell, cell in covered) for cell in sorted(puzzle.board)]
    return [
        CountClue(line, number, sum(cell[axis] == number for cell in covered))
        for line, axis, length in (("row", 1, puzzle.height), ("column", 0, puzzle.width))
        for number in range(length)
    ]


def stated_clues(puzzle: Packing) -> list[Clue]:
    counts = (("row", puzzle.row_counts), ("column", puzzle.column_counts))
    return [
        *puzzle.given,
        *(CellClue(cell, cell in puzzle.cover) for cell in sorted(puzzle.cover | puzzle.keep_empty)),
        *(CountClue(line, at, n) for line, own in counts for at, n in enumerate(own) if n is not None),
    ]


def with_clues(puzzle: Packing, further: Iterable[Clue]) -> Packing:
    clues = {*stated_clues(puzzle), *further}
    cells = [clue for clue in clues if isinstance(clue, CellClue)]
    counts = {(clue.line, clue.number): clue.covered for clue in clues if isinstance(clue, CountClue)}

    def counts_of(line: str, length: int) -> tuple[int | None, ...]:
        listed = tuple(counts.get((line, number)) for number in range(length))
        return listed if any(count is not None for count in listed) else ()

    return replace(
        puzzle,
        given=in_order(clue for clue in clues if isinstance(clue, Placement)),
        cover=frozenset(cell for cell, is_covered in cells if is_covered),
        keep_empty=frozenset(cell for cell, is_covered in cells if not is_covered),
        row_counts=counts_of("row", puzzle.height),
        column_counts=counts_of("column", puzzle.width),
    )


def clue_name(puzzle: Packing, clue: Clue) -> str:
    if isinstance(clue, CellClue):
        return f"{'covered' if clue.is_covered else 'empty'} {clue.cell}"
    if isinstance(clue, CountClue):
        return f"{clue.line} {clue.number}"
    name = clue.letter or (f"{clue.name} of set {clue.set_index + 1}" if puzzle.sets > 1 else clue.name)
    return f"{name} at {min(clue.cells)}" if puzzle.stock[clue.key].most > 1 else name
