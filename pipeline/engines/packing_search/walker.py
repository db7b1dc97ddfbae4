"""One depth-first walk over a list of subtrees, which can be paused, and carried on by a later run."""

from gridproof.pipeline.engines.contract import SavedSearch
from gridproof.pipeline.engines.packing_search.kernels.structs import Structs, allocate
from gridproof.pipeline.engines.packing_search.kernels.tree import descend
from gridproof.pipeline.engines.packing_search.problem import Problem

POSITION_FIELDS = ("boards", "placed", "r", "depth")
UNIT_FIELDS = (*POSITION_FIELDS, "key")
FRAME_FIELDS = (*POSITION_FIELDS, "held", "scanned", "branch_cell")


class Walker:
    """Each of its `units` is the position at the root of a subtree."""

    def __init__(self, problem: Problem, units: Structs) -> None:
        self.problem = problem
        self.workspace, self._walks = problem.workspace(), allocate(problem.layouts.walk)
        self.state = self._walks[0]
        self.restart(units)

    def restart(self, units: Structs) -> None:
        self.units = units.copy()
        self.state["level"] = self.state["next_unit"] = self.state["units_done"] = 0
        self.state["weighted_positions"] = 0

    @property
    def units_done(self) -> int:
        return int(self.state["units_done"])

    @property
    def weighted_positions(self) -> float:
        return float(self.state["weighted_positions"])

    @property
    def is_finished(self) -> bool:
        return self.units_done == len(self.units)

    def advance(self, budget: int, room: int, cut_depth: int = 0) -> tuple[Structs, int]:
        """Up to `room` layouts, or positions at `cut_depth`, and the number of positions visited."""
        found, scratch = allocate(self.units.dtype, room), self.workspace.scratch
        scratch["rated"] = 0
        tables = self.problem.tables, *self.workspace, self._walks
        stored = descend(*tables, self.units, int(budget), int(cut_depth), found, self.problem.counts)
        return found[:stored], int(scratch["rated"][0])

    def save(self) -> SavedSearch:
        """The unfinished units, and the path into the first of them with the moves still to try on it."""
        state, levels = self.state, range(1, self.state["level"] + 1)
        path = self.workspace.frames[1 : len(levels) + 1]
        return {
            "units": as_columns(self.units[state["units_done"] :]),
            "path": {field: path[field].copy() for field in FRAME_FIELDS},
            "moves": [state["moves"][level, : state["moves_left"][level]].tolist() for level in levels],
            "count": int(state["count"]),
            "distinct": int(state["distinct"]),
        }

    @classmethod
    def at(cls, problem: Problem, saved: SavedSearch) -> "Walker":
        walker = cls(problem, units_from(problem, saved["units"]))
        state, frames, levels = walker.state, walker.workspace.frames, len(saved["moves"])
        state["level"], state["next_unit"] = levels, min(levels, 1)
        state["count"], state["distinct"] = saved["count"], saved["distinct"]
        # A frame's lists of places only save work, so those of the empty board will do.
        frames[1 : levels + 1] = frames[0]
        for field in FRAME_FIELDS:
            frames[field][1 : levels + 1] = saved["path"][field]
        for level, moves in enumerate(saved["moves"], 1):
            state["moves"][level, : len(moves)], state["moves_left"][level] = moves, len(moves)
        return walker


def as_columns(units: Structs) -> SavedSearch:
    """Plain arrays, which do not depend on how the kernels lay out a position."""
    return {field: units[field] for field in UNIT_FIELDS}


def units_from(problem: Problem, columns: SavedSearch) -> Structs:
    units = allocate(problem.layouts.position, len(columns["depth"]))
    for field in UNIT_FIELDS:
        units[field] = columns[field]
    return units
