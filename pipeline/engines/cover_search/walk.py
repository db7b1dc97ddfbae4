"""An exhaustive walk over a problem, on any number of threads, in short steps."""

from typing import NamedTuple

import numpy as np

from gridproof.pipeline.engines.contract import SavedSearch
from gridproof.pipeline.engines.cover_search import tuning
from gridproof.pipeline.engines.cover_search.kernels.structs import OPENED, SAMPLE
from gridproof.pipeline.engines.cover_search.kernels.walk import MOVE_BITS
from gridproof.pipeline.engines.cover_search.lane import Lane, first_lane
from gridproof.pipeline.engines.cover_search.problem import Problem
from gridproof.pipeline.engines.cover_search.table import Table
from gridproof.pipeline.engines.threads import ThreadPool

SMALL_STACKS = 2**23  # bytes


class Found(NamedTuple):
    score: int
    plays: list[tuple[int, int]]  # each move's cell and number


class Walk:
    def __init__(self, problem: Problem, pool: ThreadPool, memory: int) -> None:
        self.problem, self.pool = problem, pool
        self.fingerprint = problem.fingerprint()
        self.lanes = [first_lane(problem)]
        self.table = Table(
            problem.layout.words, 1, max(0, memory - sum(array.nbytes for array in problem.rules))
        )
        self.positions = 0
        self._banked = 0  # the count of the lanes that have finished
        self._samples = np.zeros(problem.scan.end + 1, SAMPLE)
        problem.rules.cells["merges"] = True

    @property
    def is_finished(self) -> bool:
        return not self.lanes

    @property
    def count(self) -> int:
        """Final once the walk is finished, and a lower bound until then."""
        return self.problem.listing.factor * (self._banked + sum(lane.count() for lane in self.lanes))

    @property
    def is_cramped(self) -> bool:
        """The stacks grow with the digits of a count, and are in memory three times while they are saved."""
        stacks = sum(lane.stack.nbytes for lane in self.lanes)
        return stacks > SMALL_STACKS and 3 * stacks + self.table.slots.nbytes > self.table.memory

    def advance(
        self, most_positions: float, wanted: int = 0, goal: int | None = None, *, raises_goal: bool = False
    ) -> list[Found]:
        """Each thread stops after `wanted` answers that reach the goal. With none wanted it only counts."""
        self._share_out()
        step = min(tuning.LONGEST_STEP, tuning.FIRST_STEP + self.positions // 2) // self.problem.position_cost
        budget = max(1, int(min(step, most_positions / len(self.lanes))))
        before = sum(int(lane.state["positions"]) for lane in self.lanes)
        finds = self.pool.map(
            lambda lane: lane.advance(self.table.slots, budget, wanted, goal, raises_goal), self.lanes
        )
        self.positions += sum(int(lane.state["positions"]) for lane in self.lanes) - before
        self._tidy_up()
        return [
            Found(score, [divmod(play, 2**MOVE_BITS) for play in plays[:length]])
            for rows in finds
            for score, length, *plays in rows[:, : 2 + rows[:, 1].max(initial=0)].tolist()
        ]

    def save(self) -> SavedSearch:
        return {
            "fingerprint": self.fingerprint,
            "banked": hex(self._banked),
            "stacks": [lane.rows.copy() for lane in self.lanes],
            "table": self.table.most_valuable(),
        }

    def resume(self, saved: SavedSearch) -> None:
        """A saved search that belongs to other tables, as another version might make, is left alone."""
        if saved["fingerprint"] != self.fingerprint:
            return
        self._banked = int(saved["banked"], 16)
        self.lanes = [Lane(self.problem, rows) for rows in saved["stacks"]]
        for lane in self.lanes:
            lane.state["positions"] = lane.rows[:, OPENED].max()
        key = self.table.key
        self.table = Table(key, saved["table"].shape[1] - 1 - key, self.table.memory, len(saved["table"]))
        self.table.store(saved["table"])

    def _share_out(self) -> None:
        while self.positions > tuning.FIRST_STEP and len(self.lanes) < self.pool.threads:
            busiest = max(self.lanes, key=lambda lane: len(lane.waiting))
            if len(busiest.waiting) < 2:
                return
            self.lanes.append(busiest.split())

    def _tidy_up(self) -> None:
        if any(lane.needs_limb for lane in self.lanes):
            self.table.add_limb()
            for lane in self.lanes:
                lane.add_limb()
        self._choose_where_to_merge()
        self.table.stored += sum(int(lane.state["stored"]) for lane in self.lanes)
        if not self.problem.facts["is_scored"]:
            self._banked += sum(lane.count() for lane in self.lanes if lane.is_finished)
        self.lanes = [lane for lane in self.lanes if not lane.is_finished]
        if self.lanes:
            self.table.grow_if_full()

    def _choose_where_to_merge(self) -> None:
        """A sample of the positions is merged everywhere, and shows what merging all of them would save."""
        samples = self._samples
        for lane in self.lanes:
            samples["lookups"] += lane.samples["lookups"]
            samples["saved"] += lane.samples["saved"]
            lane.samples[:] = 0
        is_known = samples["lookups"] >= tuning.ENOUGH_LOOKUPS
        pays = samples["saved"] >= tuning.LEAST_SAVING * samples["lookups"]
        self.problem.rules.cells["merges"][is_known] = pays[is_known]
        samples[is_known] = 0
