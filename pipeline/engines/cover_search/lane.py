"""One thread's share of a walk: a stack of positions, which can be split in two."""

import numpy as np

from gridproof.pipeline.engines.cover_search.kernels.structs import (
    BLOCK,
    BLOCKS,
    LANE,
    LIMB_BITS,
    MOVE,
    NO_GOAL,
    NOT_TO_STORE,
    OPENED,
    PARENT,
    SAMPLE,
    UNOPENED,
    Words,
)
from gridproof.pipeline.engines.cover_search.kernels.walk import Work, walk, walk_narrow
from gridproof.pipeline.engines.cover_search.problem import Problem

SPARE_ROWS = 16 * BLOCK


class Lane:
    def __init__(self, problem: Problem, rows: Words) -> None:
        self.problem, self.stack = problem, rows.copy()
        self._states = np.zeros(1, LANE)
        self.state = self._states[0]
        self.state["top"] = len(rows) - 1
        self.samples = np.zeros(problem.scan.end + 1, SAMPLE)

    @property
    def rows(self) -> Words:
        return self.stack[: self.state["top"] + 1]

    @property
    def is_finished(self) -> bool:
        return bool(self.state["top"] == 0)

    @property
    def waiting(self) -> Words:
        """The rows of the positions that are yet to be opened."""
        return np.flatnonzero(self.rows[:, OPENED] == UNOPENED)

    def advance(self, table: Words, budget: int, wanted: int, goal: int | None, raises_goal: bool) -> Words:
        """Returns up to `wanted` answers, as rows of `Work.found`."""
        problem, state = self.problem, self.state
        if len(self.stack) < len(self.rows) + 2 * BLOCK:
            self.stack = np.pad(self.rows, ((0, len(self.rows) // 8 + SPARE_ROWS), (0, 0)))
        state["found"], state["stored"] = 0, 0
        state["goal"], state["raises_goal"] = NO_GOAL if goal is None else goal, raises_goal
        found = np.empty((wanted, 2 + len(problem.puzzle.board)), np.int64)
        kernel = walk_narrow if problem.layout.is_narrow else walk
        kernel(
            problem.rules, problem.notes, Work(self._states, self.stack, found, self.samples, table), budget
        )
        return found[: state["found"]]

    def load_kernels(self, table: Words) -> None:
        work = Work(self._states, self.stack, table[:0], self.samples, table)
        for kernel in (walk, walk_narrow):
            kernel(self.problem.rules, self.problem.notes, work, 0)

    def split(self) -> "Lane":
        """Hand over every other waiting position. The open positions are then whole in neither stack."""
        rows, waiting = self.rows.copy(), self.waiting
        is_open = rows[:, OPENED] != UNOPENED
        rows[is_open, OPENED] = NOT_TO_STORE
        kept = _without(rows, waiting[0::2])
        self.stack[: len(kept)], self.state["top"] = kept, len(kept) - 1
        rows[is_open, BLOCKS] = 0
        if not self.problem.facts["is_scored"]:
            rows[is_open, self.problem.value :] = 0
        return Lane(self.problem, _without(rows, waiting[1::2]))

    def count(self) -> int:
        """The layouts counted so far. Each open position is the parent of the next."""
        rows, total = self.rows, 0
        for number in np.flatnonzero(rows[:, OPENED] != UNOPENED)[::-1]:
            row = rows[number].tolist()
            total += sum(limb << LIMB_BITS * at for at, limb in enumerate(row[self.problem.value :]))
            total *= self.problem.moves[row[MOVE]].weight
        return total

    @property
    def needs_limb(self) -> bool:
        rows = self.rows
        has_overflowed = (rows[rows[:, OPENED] != UNOPENED, -1] >> LIMB_BITS).any()
        return bool(has_overflowed and not self.problem.facts["is_scored"])

    def add_limb(self) -> None:
        self.stack = np.pad(self.stack, ((0, 0), (0, 1)))
        self.stack[:, -1], self.stack[:, -2] = np.divmod(self.stack[:, -2], 2**LIMB_BITS)


def first_lane(problem: Problem) -> Lane:
    start = problem.start()
    rows = np.pad(start, ((1, 0), (0, 1)))
    rows[0, [MOVE, OPENED]] = problem.no_move, NOT_TO_STORE
    return Lane(problem, rows)


def _without(rows: Words, dropped: Words) -> Words:
    is_kept = np.ones(len(rows), bool)
    is_kept[dropped] = False
    kept = rows[is_kept]
    kept[:, PARENT] = (np.cumsum(is_kept) - 1)[kept[:, PARENT]]
    return kept
