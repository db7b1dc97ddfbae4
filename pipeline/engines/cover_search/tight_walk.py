"""The tight walk over an exact cover, on any number of threads, in short steps."""

from queue import SimpleQueue
from typing import NamedTuple

import numpy as np

from gridproof.encodings.packing import Placement
from gridproof.pipeline.engines.contract import Part, SavedSearch
from gridproof.pipeline.engines.cover_search import tuning
from gridproof.pipeline.engines.cover_search.kernels.chunks import CHUNK
from gridproof.pipeline.engines.cover_search.kernels.tight import OPEN, TASK, Work, walk_tightly
from gridproof.pipeline.engines.cover_search.matrix import ExactCover
from gridproof.pipeline.engines.threads import ThreadPool


class Task(NamedTuple):
    base: int
    path: list[int]


class Layout(NamedTuple):
    class_size: int  # 0 unless it is the first of its class
    pieces: list[Placement]


class TightWalk:
    def __init__(self, cover: ExactCover, pool: ThreadPool) -> None:
        self.cover, self.pool, self.fingerprint = cover, pool, cover.fingerprint()
        self.tasks = [Task(0, [0])]
        self.count = self.classes = self.positions = self.effort = self.cuts = 0
        self._spaces = SimpleQueue[Work]()

    @property
    def is_finished(self) -> bool:
        return not self.tasks

    def advance(self, most_positions: float, wanted: int = 0) -> list[Layout]:
        """Each task stops after `wanted` layouts. With none wanted it only counts."""
        self._share_out()
        cost = 1 + int(self.cover.facts["items"]) // tuning.ITEMS_PER_EFFORT
        step = min(tuning.LONGEST_STEP, tuning.FIRST_STEP + self.effort // 2) // cost
        budget = max(1, int(min(step * self.pool.threads, most_positions) / len(self.tasks)))
        outcomes = self.pool.map(lambda task: self._work_on(task, budget, wanted), self.tasks)
        self.tasks = [rest for rest, _, _ in outcomes if rest.path]
        for _, tally, _ in outcomes:
            self.count, self.classes = self.count + tally["count"], self.classes + tally["classes"]
            self.positions, self.cuts = self.positions + tally["positions"], self.cuts + tally["cuts"]
            self.effort += cost * tally["effort"]
        return [
            Layout(class_size, self.cover.placements(places[:length]))
            for _, _, found in outcomes
            for class_size, length, *places in found
        ]

    def describe(self) -> SavedSearch:
        tally = [self.count, self.classes, self.positions, self.effort]
        return {"fingerprint": self.fingerprint, "tally": tally, "tasks": list(map(list, self.tasks))}

    def resume(self, saved: SavedSearch) -> None:
        if saved["fingerprint"] == self.fingerprint:
            self.count, self.classes, self.positions, self.effort = saved["tally"]
            self.tasks = [Task(*task) for task in saved["tasks"]]

    def _share_out(self) -> None:
        """The task that is free to change the earliest place gives up the other choices for it."""
        while self.pool.threads > 1 and len(self.tasks) < tuning.TASKS_PER_THREAD * self.pool.threads:
            divisible = [task for task in self.tasks if len(task.path) > task.base + 1]
            if not divisible:
                return
            base, path = task = min(divisible)
            self.tasks.remove(task)
            self.tasks += [Task(base + 1, path), Task(base, [*path[:base], path[base] + 1])]

    def _work_on(self, task: Task, budget: int, wanted: int) -> tuple[Task, dict[str, int], list[list[int]]]:
        work = self._new_space() if self._spaces.empty() else self._spaces.get()
        found = np.empty((wanted + 1, 2 + len(work.path)), np.int64)
        work = work._replace(task=np.zeros(1, TASK), found=found)
        work.task["base"], work.task["length"] = task.base, len(task.path)
        work.path[: len(task.path)] = task.path
        walk_tightly(self.cover.matrix, work, budget)
        tally = dict(zip(TASK.names or (), work.task[0].tolist(), strict=True))
        rest = Task(task.base, work.path[: tally["length"]].tolist())
        self._spaces.put(work)
        return rest, tally, work.found[: tally["found"]].tolist()

    def _new_space(self) -> Work:
        """Each frame is at most half as wide as the one before, so all fit in twice the first."""
        matrix, frame = self.cover.matrix, self.cover.first_frame
        deepest = self.cover.listing.board.bit_count()
        level = OPEN + matrix.closes.shape[1] + CHUNK * self.cover.facts["chunks"]
        return Work(
            task=np.zeros(1, TASK),
            path=np.zeros(deepest, np.int64),
            found=np.zeros((1, 0), np.int64),
            frames=np.concatenate([frame, frame]),
            levels=np.zeros((deepest + 1, level), np.int64),
            left=np.zeros(len(matrix.kinds), np.int64),
            is_laid=np.zeros(len(matrix.items), np.int64),
        )


def divide_tightly(cover: ExactCover, part: Part) -> str:
    """Keep to one part, cut at the first depth with enough positions. Returns the division's digest."""
    facts = cover.facts
    facts["parts"], facts["part"] = part.total, -1
    for facts["cut"] in range(cover.listing.board.bit_count()):
        walk = TightWalk(cover, ThreadPool(1))
        while not walk.is_finished and walk.cuts < tuning.POSITIONS_PER_PART * part.total:
            walk.advance(tuning.FIRST_STEP)
        if not 0 < walk.cuts < tuning.POSITIONS_PER_PART * part.total:
            break
    facts["cut"] -= facts["cut"] > 0 and not walk.cuts
    division = cover.fingerprint()
    facts["part"] = part.number
    return division
