"""The keys of a packing that are written cell by cell or line by line, and so belong to one board."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from gridproof.encodings.grid import Cell, Shape, picture_of
from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.packing.conditions import LINE_AXES
from gridproof.pipeline.config import values
from gridproof.pipeline.config.cells import board_cells, read_marks, require_within_picture
from gridproof.pipeline.config.conditions import read_placement
from gridproof.pipeline.config.values import is_list
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import quoted, within
from gridproof.pipeline.formats.pictures import lines_of
from gridproof.pipeline.verify.packing import partial_layout_errors

MOST_ERRORS_SHOWN = 5
LETTERS_HINT = "where letters cannot tell the pieces apart, list each as {piece: P, set: 1, cells: [[0, 0]]}"


def is_all(value: object) -> bool:
    return values.is_word(value, "all")


def read_given(puzzle: Packing, value: object) -> tuple[Placement, ...]:
    answer: dict[str, Any]
    if is_list(value) and any(isinstance(entry, Mapping) for entry in value):
        answer = {"placements": [_placement(puzzle, number, entry) for number, entry in enumerate(value, 1)]}
    else:
        marks = read_marks(puzzle.lattice, value)
        for cell, mark in marks.items():
            require_within_picture(puzzle, cell, f"{quoted(mark)} at {cell}")
        answer = {"layout": picture_of(marks, puzzle.size)}
    if errors := partial_layout_errors(puzzle.describe(), answer):
        letters_suffice = all(
            p.most <= 1 and Placement(*p.key, p.shape).letter for p in puzzle.stock.values()
        )
        hint = [] if letters_suffice or "placements" in answer else [LETTERS_HINT]
        raise InputError("; ".join(errors[:MOST_ERRORS_SHOWN] + hint))
    return puzzle.placements_in(answer)


def _placement(puzzle: Packing, number: int, value: object) -> dict[str, Any]:
    with within(f"placement {number}"):
        return read_placement(puzzle, value).describe()


def read_cover(puzzle: Packing, value: object) -> Shape:
    return puzzle.board - puzzle.keep_empty if is_all(value) else board_cells(puzzle, value)


def _entries(value: object, length: int, what: str) -> Sequence[object]:
    """One entry for each row or column: a list, or text with spaces or commas between them."""
    if not isinstance(value, list | tuple):
        value = re.findall(r"[^\s,;]+", values.text(value))
    if len(value) != length:
        raise InputError(f"the board has {length} {what}, and this lists {len(value)}")
    return value


def read_counts(kind: str, puzzle: Packing, value: object) -> tuple[int | None, ...]:
    read, length, what = values.whole(0), puzzle.size[LINE_AXES[kind]], f"{kind}s"
    counts = tuple(None if _is_no_clue(entry) else read(entry) for entry in _entries(value, length, what))
    return counts if any(count is not None for count in counts) else ()


def _is_no_clue(entry: object) -> bool:
    """To YAML, a bare `?` begins a mapping, whose key and value are then empty."""
    if isinstance(entry, Mapping) and len(entry) == 1:
        return all(map(values.is_unset, (*entry, *entry.values())))
    return values.is_unset(entry) or values.is_word(entry, "?") or values.is_word(entry, "null")


def read_points(puzzle: Packing, value: object) -> dict[Cell, int]:
    if puzzle.lattice.dimensions == 2:
        return _layer_of_points(puzzle, value)
    points: dict[Cell, int] = {}
    for z, layer in enumerate(_entries(value if is_list(value) else [value], puzzle.size[2], "layers")):
        with within(f"layer z = {z}"):
            points |= _layer_of_points(puzzle, layer, z)
    return points


def _layer_of_points(puzzle: Packing, value: object, *layer: int) -> dict[Cell, int]:
    rows = lines_of(value) if isinstance(value, str) else value
    points, read = {}, values.whole(-limits.WEIGHT, limits.WEIGHT)
    for y, row in enumerate(_entries(rows, puzzle.height, "rows")):
        with within(f"row y = {y}"):
            for x, entry in enumerate(_entries(row, puzzle.width, "columns")):
                if (cell := (x, y, *layer)) in puzzle.board:
                    points[cell] = read(entry)
    return points
