"""The keys of a packing that are written cell by cell or line by line, and so belong to one board."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from gridproof.encodings.grid import Cell, Shape, rows_of
from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.packing.objectives import POINTS
from gridproof.pipeline.config import values
from gridproof.pipeline.config.fields import Fields
from gridproof.pipeline.config.piece_sets import known_name
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import quoted, within
from gridproof.pipeline.formats.pictures import lines_of, marks_of, shape_of
from gridproof.pipeline.verify.packing import partial_layout_errors

BOARD_CLUES = ("keep_empty", "row_counts", "column_counts", "points")
MOST_ERRORS_SHOWN = 5
LETTERS_HINT = "where letters cannot tell the pieces apart, list each as {piece: P, set: 1, cells: [[0, 0]]}"


def read_clues(fields: Fields, puzzle: Packing) -> Packing:
    puzzle = replace(puzzle, keep_empty=fields.get("keep_empty", partial(_cells, puzzle), frozenset()))
    if POINTS in puzzle.score:
        hint = "`score` uses the term `points`, so give rows of whole numbers"
        puzzle = replace(puzzle, points=fields.require("points", partial(_points, puzzle), hint))
    return replace(
        puzzle,
        cover=fields.get("cover", partial(_cover, puzzle), frozenset()),
        row_counts=fields.get("row_counts", partial(_counts, puzzle.height, "rows"), ()),
        column_counts=fields.get("column_counts", partial(_counts, puzzle.width, "columns"), ()),
    )


def is_all(value: object) -> bool:
    return values.is_word(value, "all")


def read_given(value: object, puzzle: Packing) -> tuple[Placement, ...]:
    answer: dict[str, Any]
    if isinstance(value, list | tuple) and any(isinstance(entry, Mapping) for entry in value):
        answer = {"placements": [_placement(puzzle, number, entry) for number, entry in enumerate(value, 1)]}
    else:
        marks = marks_of(values.picture(value))
        for cell, mark in marks.items():
            _require_within_picture(puzzle, cell, f"{quoted(mark)} at {cell}")
        answer = {"layout": rows_of(marks, puzzle.width, puzzle.height)}
    if errors := partial_layout_errors(puzzle.describe(), answer):
        hint = [] if puzzle.has_plain_sets or "placements" in answer else [LETTERS_HINT]
        raise InputError("; ".join(errors[:MOST_ERRORS_SHOWN] + hint))
    return puzzle.placements_in(answer)


def _placement(puzzle: Packing, number: int, value: object) -> dict[str, Any]:
    with within(f"placement {number}"):
        entry = Fields(value, ("piece", "set", "cells"))
        set_number = entry.get("set", values.whole(1, puzzle.sets), 1)
        names = puzzle.piece_sets[set_number - 1].pieces
        return {
            "piece": entry.require("piece", lambda name: known_name(name, names), "give the piece's name"),
            "set": set_number,
            "cells": entry.require("cells", _pairs, "list them, as in [[0, 0], [1, 0]]"),
        }


def _pairs(value: object) -> list[list[int]]:
    if not isinstance(value, list | tuple) or not all(isinstance(pair, list | tuple) for pair in value):
        raise InputError(f"{quoted(value)} is not a list of [x, y] pairs")
    return [list(map(values.whole(0, limits.PICTURE_SIDE - 1), pair)) for pair in value]


def _require_within_picture(puzzle: Packing, cell: Cell, what: str) -> None:
    if cell[0] >= puzzle.width or cell[1] >= puzzle.height:
        raise InputError(f"{what} is off the {puzzle.width}x{puzzle.height} board")


def _cells(puzzle: Packing, value: object) -> Shape:
    cells = shape_of(values.picture(value))
    if outside := cells - puzzle.board:
        _require_within_picture(puzzle, max(outside), f"cell {max(outside)}")
        raise InputError(f"cell {max(outside)} is a hole in the board")
    return cells


def _cover(puzzle: Packing, value: object) -> Shape:
    return puzzle.usable if is_all(value) else _cells(puzzle, value)


def _entries(value: object, length: int, what: str) -> Sequence[object]:
    """One entry for each row or column: a list, or text with spaces or commas between them."""
    if not isinstance(value, list | tuple):
        value = re.findall(r"[^\s,;]+", values.text(value))
    if len(value) != length:
        raise InputError(f"the board has {length} {what}, and this lists {len(value)}")
    return value


def _counts(length: int, what: str, value: object) -> tuple[int | None, ...]:
    read = values.whole(0)
    counts = tuple(None if _is_no_clue(entry) else read(entry) for entry in _entries(value, length, what))
    return counts if any(count is not None for count in counts) else ()


def _is_no_clue(entry: object) -> bool:
    """To YAML, a bare `?` begins a mapping, whose key and value are then empty."""
    if isinstance(entry, Mapping) and len(entry) == 1:
        return all(map(values.is_unset, (*entry, *entry.values())))
    return values.is_unset(entry) or values.is_word(entry, "?") or values.is_word(entry, "null")


def _points(puzzle: Packing, value: object) -> dict[Cell, int]:
    rows = lines_of(value) if isinstance(value, str) else value
    points, read = {}, values.whole(-limits.WEIGHT, limits.WEIGHT)
    for y, row in enumerate(_entries(rows, puzzle.height, "rows")):
        with within(f"row y = {y}"):
            for x, entry in enumerate(_entries(row, puzzle.width, "columns")):
                if (x, y) in puzzle.board:
                    points[x, y] = read(entry)
    return points
