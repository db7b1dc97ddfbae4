"""The key `require`: a list of conditions."""

from collections.abc import Mapping
from functools import partial

from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.packing.conditions import LINE_AXES, AllOf, AnyOf, Condition, Count, Not, Placed
from gridproof.pipeline.config import values
from gridproof.pipeline.config.cells import board_cells, is_list, listed_cells, on_board
from gridproof.pipeline.config.fields import Fields
from gridproof.pipeline.config.piece_sets import known_name
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import quoted, within
from gridproof.pipeline.formats.yaml_source import line_of

MOST_CONDITIONS = 1_000_000  # at every depth together
DEEPEST = 32
KINDS = ("cells", *LINE_AXES, "placed", "all", "any", "not")
COUNT_KEYS = ("covered", "piece", "set")


def read_conditions(puzzle: Packing, value: object) -> tuple[Condition, ...]:
    return _Reader(puzzle).listed(1, value)


def read_placement(puzzle: Packing, value: object) -> Placement:
    """Any cells will do here; whoever calls this decides which are a place."""
    entry = Fields(value, ("piece", "set", "cells"))
    set_index = entry.get("set", values.whole(1, puzzle.sets), 1) - 1
    names = puzzle.piece_sets[set_index].pieces
    return Placement(
        entry.require("piece", lambda name: known_name(name, names), "give the piece's name"),
        set_index,
        entry.require("cells", partial(listed_cells, puzzle.lattice), "list them, as in [[0, 0], [1, 0]]"),
    )


class _Reader:
    def __init__(self, puzzle: Packing) -> None:
        self.puzzle, self.conditions_read = puzzle, 0

    def listed(self, depth: int, value: object) -> tuple[Condition, ...]:
        if not is_list(value):
            found = "one condition; put `-` before it" if isinstance(value, Mapping) else quoted(value)
            raise InputError(f"expected a list of conditions, and found {found}")
        conditions = []
        for number, entry in enumerate(value, 1):
            line = line_of(entry)
            with within(f"condition {number}" + (f" (line {line})" if line else "")):
                conditions.append(self._condition(depth, entry))
        return tuple(conditions)

    def _condition(self, depth: int, value: object) -> Condition:
        self.conditions_read += 1
        limits.require_at_most(self.conditions_read, MOST_CONDITIONS, "conditions")
        limits.require_at_most(depth, DEEPEST, "conditions inside each other")
        fields = Fields(value, (*KINDS, *COUNT_KEYS))
        kinds = [kind for kind in KINDS if kind in fields]
        if len(kinds) != 1:
            found = " and ".join(f"`{kind}`" for kind in kinds) or "none"
            raise InputError(f"a condition has one of {', '.join(KINDS)}, and this has {found}")
        (kind,) = kinds
        if kind == "cells" or kind in LINE_AXES:
            return self._count(kind, fields)
        fields.refuse(COUNT_KEYS, f"this key goes with `cells`, `row` or `column`, and not with `{kind}`")
        if kind == "placed":
            return Placed(fields.require(kind, self._placement, ""))
        if kind == "not":
            return Not(fields.require(kind, partial(self._condition, depth + 1), ""))
        parts = fields.require(kind, partial(self.listed, depth + 1), "")
        return AllOf(parts) if kind == "all" else AnyOf(parts)

    def _count(self, kind: str, fields: Fields) -> Count:
        puzzle, line = self.puzzle, None
        if kind == "cells":
            cells = fields.require(kind, partial(board_cells, puzzle), "")
        else:
            if puzzle.lattice is not SQUARE:
                fields.refuse([kind], f"the {puzzle.lattice.name} lattice has no lines; list the `cells`")
            line = kind, fields.require(kind, values.whole(0, puzzle.size[LINE_AXES[kind]] - 1), "")
            cells = puzzle.line(*line)
        set_number = fields.get("set", values.whole(1, puzzle.sets), None)
        set_index = None if set_number is None else set_number - 1
        names = (name for name, index in puzzle.stock if set_index in (None, index))
        name = fields.get("piece", lambda written: known_name(written, names), None)
        hint = "say how many of the cells are covered: a number, or [min, max]"
        least, most = fields.require("covered", values.open_range(limits.BOARD_CELLS), hint)
        return Count(cells, least, most, name, set_index, line)

    def _placement(self, value: object) -> Placement:
        puzzle, placement = self.puzzle, read_placement(self.puzzle, value)
        cells = on_board(puzzle, placement.cells)
        if not cells or puzzle.lattice.normalised(cells) not in puzzle.orientations(*placement.key):
            raise InputError(
                f"piece {placement.name} cannot lie on these cells under `turns: {puzzle.turns}`"
            )
        return placement
