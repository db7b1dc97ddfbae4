"""The keys of `puzzle: packing`."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Any, TypeVar

from gridproof.encodings.grid import Shape, normalised, regions, rows_of
from gridproof.encodings.packing import (
    CONTACTS,
    OBJECTIVES,
    SYMMETRIES,
    TURNS,
    Packing,
    Placement,
    placements_of,
)
from gridproof.encodings.packing.objectives import R
from gridproof.encodings.packing.pieces import PENTOMINOES, TETROMINOES
from gridproof.pipeline.config import values
from gridproof.pipeline.config.fields import Fields, mapping, placed
from gridproof.pipeline.config.sweeps import SIZE_KEYS, Member, cell_range
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import quoted, within
from gridproof.pipeline.formats.pictures import marks_of, shape_of
from gridproof.pipeline.formats.text import folded, latin
from gridproof.pipeline.verify.packing import partial_layout_errors

Value = TypeVar("Value")

TWIN_KEYS = ("symmetry", "same_orientation", "r_at_most", "r_at_least", "distances")
KEYS = ("objective", "board", "pieces", "sets", "contact", "turns", "given", *TWIN_KEYS)
NAMED_SETS = {"pentominoes": PENTOMINOES, "tetrominoes": TETROMINOES}
BOARD_SIZE = re.compile(r"([0-9]+)\s*[x*]\s*([0-9]+)")
# No picture has a sign or a digit above 1, and `10 10` is far likelier a size than a row.
MISTYPED_SIZE = re.compile(r"-.*|[^/\n2-9]*[2-9][^/\n]*|1[01] +1[01]")


def read_puzzle(fields: Fields, folder: Path) -> Packing:
    width, height, board = fields.require("board", _board, "write WIDTHxHEIGHT, as in 12x12, or a picture")
    puzzle = Packing(width=width, height=height, board=board, **_rules(fields))
    return replace(puzzle, given=fields.get("given", lambda value: _given(value, puzzle), ()))


def read_sweep(fields: Fields) -> list[Member]:
    fields.refuse(["board"], "the sweep supplies the boards; remove this key")
    fields.refuse(["given"], "given pieces belong to one board, and cannot be swept")
    rules = _rules(fields)
    # A quarter turn takes every layout to the transposed board, unless the pieces may not turn.
    sizes = fields.require("sweep", lambda value: _board_sizes(value, rules["turns"] != "fixed"), "")
    return [
        Member(f"{w}x{h}", f"{w}×{h}", Packing(width=w, height=h, board=_rectangle(w, h), **rules))
        for w, h in sizes
    ]


def _rules(fields: Fields) -> dict[str, Any]:
    """Every field of `Packing` that does not depend on the board."""
    objective = fields.choice("objective", OBJECTIVES)
    pieces = fields.get("pieces", _pieces, PENTOMINOES)
    sets = fields.get("sets", values.whole(1, 2), 2)
    twin_rules: dict[str, Any] = {
        "symmetry": fields.get("symmetry", values.one_of(SYMMETRIES), "none"),
        "same_orientation": fields.get("same_orientation", values.flag, False),
        "r_at_most": fields.get("r_at_most", values.whole(0, 10**9), None),
        "r_at_least": fields.get("r_at_least", values.whole(0, 10**9), None),
        "distances": fields.get("distances", lambda value: _distances(value, pieces), {}),
    }
    if sets == 1 or OBJECTIVES[objective].leaves_pieces_out:
        cause = "`sets: 1` has none" if sets == 1 else "under `max-pieces` a piece need not have one"
        asked = [
            key for key, rule in twin_rules.items() if rule is not False and rule not in (None, "none", {})
        ]
        fields.refuse(asked, f"this key is about twins, and {cause}")
        if OBJECTIVES[objective].measure == R:
            fields.refuse(["objective"], f"r is about twins, and {cause}")
    return twin_rules | {
        "objective": objective,
        "pieces": pieces,
        "sets": sets,
        "contact": fields.get("contact", values.one_of(CONTACTS), "none"),
        "turns": fields.get("turns", values.one_of(list(TURNS)), "free"),
    }


def _board(value: object) -> tuple[int, int, Shape]:
    written = folded(value) if isinstance(value, str) else ""
    if size := BOARD_SIZE.fullmatch(written):
        with within(f"each side of {quoted(value)}"):
            width, height = map(values.whole(1, limits.PICTURE_SIDE), size.groups())
        return width, height, _rectangle(width, height)
    if MISTYPED_SIZE.fullmatch(written):
        raise InputError(f"{quoted(value)} is neither a size, WIDTHxHEIGHT as in 12x12, nor a picture")
    grid = values.picture(value)
    width, height = max(map(len, grid), default=0), len(grid)
    _require_area(width, height)
    if not (board := shape_of(grid)):
        raise InputError("the board has no cells; write X for a cell")
    return width, height, board


@lru_cache(maxsize=limits.SWEEP_MEMBERS)
def _rectangle(width: int, height: int) -> Shape:
    _require_area(width, height)
    return frozenset(product(range(width), range(height)))


def _require_area(width: int, height: int) -> None:
    limits.require_at_most(width * height, limits.BOARD_CELLS, f"cells in a {width}x{height} board")


def _board_sizes(value: object, are_transposes_equal: bool) -> list[tuple[int, int]]:
    """Smallest first. Of two equal boards the wider one stays."""
    sweep = Fields(value, ("width", "height", *SIZE_KEYS, "boards"))
    if "boards" in sweep:
        sweep.refuse(["width", "height", *SIZE_KEYS], "`boards` already lists the sizes")
        return sweep.require("boards", _listed_sizes, "")
    widths, heights = (
        sweep.require(side, values.whole_range(1, limits.PICTURE_SIDE), "give a number or [min, max]")
        for side in ("width", "height")
    )
    least, most = cell_range(sweep, limits.BOARD_CELLS) or (1, values.LARGEST)
    sizes = {
        (width, height)
        for width, height in product(range(widths[0], widths[1] + 1), range(heights[0], heights[1] + 1))
        if least <= width * height <= most
    }
    if are_transposes_equal:
        sizes -= {(height, width) for width, height in sizes if width > height}
    if not sizes:
        raise InputError("no board of these widths and heights has that many cells")
    limits.require_at_most(len(sizes), limits.SWEEP_MEMBERS, "boards in one sweep")
    ordered = sorted(sizes, key=lambda size: (size[0] * size[1], size))
    _require_area(*ordered[-1])
    return ordered


def _listed_sizes(value: object) -> list[tuple[int, int]]:
    if not isinstance(value, list | tuple) or not value:
        raise InputError("list the sizes, as in [12x12, 44x3]")
    limits.require_at_most(len(value), limits.SWEEP_MEMBERS, "boards in one sweep")
    for size in value:
        if not isinstance(size, str) or not BOARD_SIZE.fullmatch(folded(size)):
            raise InputError(f"{quoted(size)} is not a size, WIDTHxHEIGHT as in 12x12")
    return list(dict.fromkeys(_board(size)[:2] for size in value))


def _pieces(value: object) -> Mapping[str, Shape]:
    if isinstance(value, Mapping):
        pieces = _by_letter(value.items(), _piece)
    elif isinstance(value, list | tuple):
        pieces = _pentominoes(value)
    elif isinstance(value, str) and _is_list_of_letters(value):
        pieces = _pentominoes(re.findall(r"\w", latin(value)))
    else:
        return NAMED_SETS[values.one_of(list(NAMED_SETS))(value)]
    if not pieces:
        raise InputError("there are no pieces; give at least one")
    return pieces


def _is_list_of_letters(written: str) -> bool:
    """`L P U`, `L, P, U` or `LPU`, as against a set's name."""
    words = re.split(r"[\s,;]+", latin(written).strip().upper())
    return all(len(word) == 1 for word in words) or set("".join(words)) <= set(PENTOMINOES)


def _pentominoes(names: Iterable[object]) -> dict[str, Shape]:
    letters = _by_letter(((name, name) for name in names), values.letter)
    if unknown := [letter for letter in letters if letter not in PENTOMINOES]:
        raise InputError(
            f"{unknown[0]} is not a pentomino ({' '.join(PENTOMINOES)}); "
            "for other pieces write a mapping of letter to picture"
        )
    return {letter: PENTOMINOES[letter] for letter in letters}


def _piece(value: object) -> Shape:
    shape = shape_of(values.picture(value))
    if not shape:
        raise InputError("the piece has no cells; write X for a cell")
    limits.require_at_most(len(shape), limits.PIECE_CELLS, "cells in a piece")
    if len(parts := regions(shape)) > 1:
        raise InputError(f"the piece is not connected: no edges join {min(parts[0])} to {min(parts[1])}")
    return normalised(shape)


def _distances(value: object, pieces: Mapping[str, Shape]) -> dict[str, tuple[int, int]]:
    distances = _by_letter(mapping(value).items(), values.whole_range(0, 10**9))
    if unknown := [letter for letter in distances if letter not in pieces]:
        raise InputError(f"{unknown[0]} is not one of the pieces ({' '.join(pieces)})")
    return distances


def _by_letter(entries: Iterable[tuple[object, object]], read: Callable[[object], Value]) -> dict[str, Value]:
    by_letter = {}
    for name, value in entries:
        letter = values.letter(name)
        with within(placed(letter, name)):
            if letter in by_letter:
                raise InputError("the letter is repeated; upper and lower case name the same piece")
            by_letter[letter] = read(value)
    return dict(sorted(by_letter.items()))


def _given(value: object, puzzle: Packing) -> tuple[Placement, ...]:
    marks = marks_of(values.picture(value))
    for (x, y), mark in marks.items():
        if x >= puzzle.width or y >= puzzle.height:
            raise InputError(f"{quoted(mark)} at {(x, y)} is off the {puzzle.width}x{puzzle.height} board")
    layout = rows_of(marks, puzzle.width, puzzle.height)
    if errors := partial_layout_errors(puzzle.describe(), layout):
        raise InputError("; ".join(errors[:5]))
    return placements_of(layout)
