"""The exhaustive search: it proves optima and counts layouts."""

import hashlib
from collections.abc import Generator, Iterator

import numpy as np

from gridproof.encodings.packing import Packing
from gridproof.encodings.packing.symmetry import symmetries
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.packing_search.burden import can_order_by_burden
from gridproof.pipeline.engines.packing_search.counter import PositionCounter
from gridproof.pipeline.engines.packing_search.kernels.structs import BOARD_SIZES, NARROW_SIZES, Structs
from gridproof.pipeline.engines.packing_search.merging import may_merge, merged
from gridproof.pipeline.engines.packing_search.problem import Problem
from gridproof.pipeline.engines.packing_search.strategies import is_roomy
from gridproof.pipeline.engines.packing_search.symmetry_breaking import break_symmetry, describe_group
from gridproof.pipeline.engines.packing_search.walker import Walker
from gridproof.pipeline.engines.threads import ThreadPool
from gridproof.pipeline.results.evidence import Evidence

FEWEST_UNITS, UNITS_PER_PART, MOST_UNITS = 500, 200, 100_000
# A fixed number of walkers makes a run with `max_positions` the same on any number of threads.
WALKERS = 8
COPIES_OF_UNITS, FULLEST_AFTER_A_MERGE = 6, 0.8


class Exhaustive:
    def __init__(self, run: Run, puzzle: Packing, pool: ThreadPool, counter: PositionCounter) -> None:
        self.run, self.pool, self.counter = run, pool, counter
        self.problem = Problem(puzzle, "rows")
        self.group = symmetries(puzzle)
        describe_group(self.problem, self.group)
        self.order = _scan_order(run, self.problem)
        self.problem.set_scan_order(self.order)
        if run.settings.symmetry_breaking:
            break_symmetry(self.problem, self.group, self.order)
        else:
            self.group = self.group[:1]
        self.is_count = puzzle.criterion.counts
        self.wanted = run.settings.answers_kept
        self.walkers: list[Walker] = []
        self.positions = 0
        self._scout = Walker(self.problem, self.problem.start[:0])
        with run.clock.compiling():
            self._scout.advance(0, 0)

    @property
    def projected_positions(self) -> float:
        """A rough size of the whole tree, from the share of its subtrees that are done."""
        units = sum(len(walker.units) for walker in self.walkers)
        return self.positions * units / (1 + sum(int(walker.state["units_done"]) for walker in self.walkers))

    def steps(self) -> Iterator[None]:
        run = self.run
        units = yield from self._list_units()
        if run.part.total > 1:
            fingerprint = _fingerprint(self.problem, units)
            run.scoreboard.note(
                "cover", {"scheme": "prefixes", "fingerprint": fingerprint, "units": len(units)}
            )
        units = units[run.part.number :: run.part.total]
        count = WALKERS if run.settings.max_positions else max(WALKERS, 2 * run.threads)
        self.walkers = [Walker(self.problem, units[first::count]) for first in range(min(count, len(units)))]
        while busy := [walker for walker in self.walkers if not walker.is_finished]:
            self._advance(busy)
            if self.is_count and self._count_is_enough():
                return
            if not all(walker.is_finished for walker in busy):
                yield
        evidence = Evidence(
            "exhaustive", "search", details={"scan_order": self.order, "positions": self.positions}
        )
        if self.is_count:
            run.scoreboard.finish_count(self._total("count"), self._total("distinct"), evidence)
        else:
            run.scoreboard.exhaust(run.scoreboard.snapshot().goal, evidence)

    def _list_units(self) -> Generator[None, None, Structs]:
        """Positions whose subtrees together are the whole tree. No goal prunes them, so all parts agree."""
        problem, units = self.problem, self.problem.start
        enough, most = min(max(FEWEST_UNITS, UNITS_PER_PART * self.run.part.total), MOST_UNITS), MOST_UNITS
        if merges := may_merge(self.run, problem):  # each layer that fits in memory then shrinks the tree
            enough = most = self.run.settings.memory_limit_mb * 2**20 // (COPIES_OF_UNITS * units.itemsize)
        while 0 < len(units) < enough and units["depth"][0] < problem.rules["pieces"]:
            deeper = yield from self._next_layer(units, most, merges=merges)
            if deeper is None:
                break
            if problem.puzzle.criterion.leaves_pieces_out:
                self._offer(units[: self.wanted])  # they are answers too, and no subtree holds them
            units = deeper
        return units

    def _next_layer(
        self, units: Structs, most: int, *, merges: bool
    ) -> Generator[None, None, Structs | None]:
        """None if it has more than `most` positions."""
        layer: list[Structs] = []
        self._scout.restart(units)
        while not self._scout.is_finished:
            allowance = self.counter.allowance(self.problem)
            found, positions = self._scout.advance(allowance, 4096, units["depth"][0] + 1)
            self._count_positions(positions)
            layer.append(found)
            if self._scout.is_finished and merges:
                return merged(np.concatenate(layer, dtype=units.dtype))
            if sum(map(len, layer)) > most:
                if not merges:
                    return None
                layer = [merged(np.concatenate(layer, dtype=units.dtype))]
                if len(layer[0]) > FULLEST_AFTER_A_MERGE * most:
                    return None
            if not self._scout.is_finished:
                yield
        return np.concatenate(layer, dtype=units.dtype)

    def _advance(self, walkers: list[Walker]) -> None:
        snapshot = self.run.scoreboard.snapshot()
        self.problem.set_goal(snapshot.goal)
        room = max(self.wanted - len(snapshot.answers), 0 if self.is_count else 1)
        # Short rounds at first, while the goal still moves fast.
        budget = min(2 * self.counter.allowance(self.problem), self.counter.remaining, 2000 + self.positions)
        share = max(1, int(budget) // len(walkers))
        for found, positions in self.pool.map(lambda walker: walker.advance(share, min(room, 64)), walkers):
            self._count_positions(positions)
            self._offer(found)

    def _offer(self, positions: Structs) -> None:
        """Each stands for all its images, which the walk may never meet."""
        scoreboard, problem = self.run.scoreboard, self.problem
        for position in positions:
            pieces = problem.bitboards.pieces_of(position)
            for symmetry in self.group if self.wanted > 1 else self.group[:1]:
                if self.is_count and len(scoreboard.snapshot().answers) >= self.wanted:
                    return
                scoreboard.offer(problem.puzzle.answer_of(map(symmetry, pieces)), "search")

    def _count_is_enough(self) -> bool:
        count, stop_after = self._total("count"), self.run.settings.stop_after
        self.run.scoreboard.count_at_least(min(count, stop_after or count), "search")
        return stop_after is not None and count >= stop_after

    def _total(self, field: str) -> int:
        return sum(int(walker.state[field]) for walker in self.walkers)

    def _count_positions(self, positions: int) -> None:
        self.positions += positions
        self.counter.add(positions)


def _scan_order(run: Run, problem: Problem) -> str:
    settings, puzzle = run.settings, problem.puzzle
    if settings.scan_order != "auto":
        return settings.scan_order
    if puzzle.symmetry == "central":
        return "corners"
    # Parts keep to one order in every release, so that stored ones merge with new ones.
    may_weigh = run.part.total == 1 and settings.symmetry_breaking and can_order_by_burden(problem)
    return "quadrants" if may_weigh and not is_roomy(puzzle) else "halves"


def _fingerprint(problem: Problem, units: Structs) -> str:
    """Stored parts must match it, so it does not depend on whether a narrow bitboard is in use."""
    boards = units["boards"]
    if problem.bitboards.size in NARROW_SIZES:
        columns, rows = BOARD_SIZES[1]
        boards = np.pad(boards, ((0, 0), (0, 0), (0, rows - boards.shape[2]))).astype(f"u{columns // 8}")
    return hashlib.sha256(boards.tobytes() + units["placed"].tobytes()).hexdigest()
