"""The key `require`: a list of conditions."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import ForwardRef, NamedTuple

from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.packing.conditions import LINE_AXES, AllOf, AnyOf, Condition, Count, Not, Placed
from gridproof.pipeline.config import values
from gridproof.pipeline.config.cells import board_cells, listed_cells, on_board
from gridproof.pipeline.config.fields import Fields
from gridproof.pipeline.config.piece_sets import known_name
from gridproof.pipeline.config.values import is_list
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import quoted, within
from gridproof.pipeline.formats.yaml_source import line_of
from gridproof.pipeline.keys import OPEN_RANGE, PICTURE, Key, list_of, section, whole

MOST_CONDITIONS = 1_000_000  # at every depth together
DEEPEST = 32
KINDS = ("cells", *LINE_AXES, "placed", "all", "any", "not")


def read_conditions(puzzle: Packing, value: object) -> tuple[Condition, ...]:
    return _listed(_Reading(puzzle, count(1)), value)


def read_placement(puzzle: Packing, value: object) -> Placement:
    """Any cells will do here; whoever calls this decides which are a place."""
    entry = Fields(value, PLACEMENT_KEYS)
    set_index = entry.read("set", puzzle) or 0
    return Placement(entry.read("piece", puzzle, set_index), set_index, entry.read("cells", puzzle.lattice))


class _Reading(NamedTuple):
    puzzle: Packing
    numbers: Iterator[int]  # counts the conditions at every depth
    depth: int = 0


def _listed(reading: _Reading, value: object) -> tuple[Condition, ...]:
    if not is_list(value):
        found = "one condition; put `-` before it" if isinstance(value, Mapping) else quoted(value)
        raise InputError(f"expected a list of conditions, and found {found}")
    conditions = []
    for number, entry in enumerate(value, 1):
        line = line_of(entry)
        with within(f"condition {number}" + (f" (line {line})" if line else "")):
            conditions.append(_condition(reading, entry))
    return tuple(conditions)


def _condition(outer: _Reading, value: object) -> Condition:
    reading = _Reading(outer.puzzle, outer.numbers, outer.depth + 1)
    limits.require_at_most(next(reading.numbers), MOST_CONDITIONS, "conditions")
    limits.require_at_most(reading.depth, DEEPEST, "conditions inside each other")
    fields = Fields(value, KEYS)
    kinds = [kind for kind in KINDS if kind in fields]
    if len(kinds) != 1:
        found = " and ".join(f"`{kind}`" for kind in kinds) or "none"
        raise InputError(f"a condition has one of {', '.join(KINDS)}, and this has {found}")
    (kind,) = kinds
    if kind == "cells" or kind in LINE_AXES:
        return _count(reading.puzzle, kind, fields)
    fields.refuse(["covered", "piece", "set"], f"this key goes with `cells`, `row` or `column`, not `{kind}`")
    condition: Condition = {"placed": Placed, "all": AllOf, "any": AnyOf, "not": Not}[kind](
        fields.read(kind, reading)
    )
    return condition


def _count(puzzle: Packing, kind: str, fields: Fields) -> Count:
    line = None if kind == "cells" else (kind, fields.read(kind, puzzle, kind))
    cells = puzzle.line(*line) if line else fields.read("cells", puzzle)
    if not line and not cells:
        fields.refuse(["cells"], "there are no cells; list some, or write X for a cell")
    set_index = fields.read("set", puzzle)
    name = fields.read("piece", puzzle, set_index)
    fields.require("covered", "say how many of the cells are covered: a number, or [min, max]")
    least, most = fields.read("covered")
    return Count(cells, least, most, name, set_index, line)


def _line_number(puzzle: Packing, kind: str, value: object) -> int:
    if puzzle.lattice is not SQUARE:
        raise InputError(f"the {puzzle.lattice.name} lattice has no rows or columns; list the `cells`")
    return values.whole(0, puzzle.size[LINE_AXES[kind]] - 1)(value)


def _set_index(puzzle: Packing, value: object) -> int:
    return values.whole(1, puzzle.sets)(value) - 1


def _piece(puzzle: Packing, set_index: int | None, value: object) -> str:
    return known_name(value, (name for name, index in puzzle.stock if set_index in (None, index)))


def _place(reading: _Reading, value: object) -> Placement:
    puzzle, placement = reading.puzzle, read_placement(reading.puzzle, value)
    cells = on_board(puzzle, placement.cells)
    if not cells or puzzle.lattice.normalised(cells) not in puzzle.orientations(*placement.key):
        raise InputError(f"piece {placement.name} cannot lie on these cells under `turns: {puzzle.turns}`")
    return placement


PLACEMENT_KEYS = {
    "piece": Key("The piece's name.", str | int, _piece, hint="give the piece's name"),
    "set": Key("Its set, by default the first.", whole(1, limits.SETS), _set_index),
    "cells": Key("Its cells.", list[list[int]], listed_cells, hint="list them, as in [[0, 0], [1, 0]]"),
}
PLACEMENT = section("placement", PLACEMENT_KEYS)
KEYS = {
    "cells": Key("The cells to count: a picture or a list.", PICTURE, board_cells),
    "row": Key("In place of `cells`: the row with this y.", whole(0), _line_number),
    "column": Key("In place of `cells`: the column with this x.", whole(0), _line_number),
    "covered": Key("How many of them are covered.", OPEN_RANGE, values.open_range(limits.BOARD_CELLS)),
    "piece": Key("Count only the cells that pieces of this name cover.", str | int, _piece),
    "set": Key("Count only the cells that this set covers.", whole(1, limits.SETS), _set_index),
    "placed": Key("A copy of the piece lies exactly there.", PLACEMENT, _place),
    "all": Key("Each of these conditions holds.", list_of("CONDITION"), _listed),
    "any": Key("At least one of these conditions holds.", list_of("CONDITION"), _listed),
    "not": Key("This condition fails.", ForwardRef("CONDITION"), _condition),
}
CONDITION = section("condition", KEYS, module=__name__)
