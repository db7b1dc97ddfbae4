"""The exhaustive search: it proves optima and counts layouts."""

from collections.abc import Callable, Generator, Iterator
from typing import Any

from gridproof.encodings.packing import Packing
from gridproof.encodings.packing.objectives import R
from gridproof.encodings.packing.symmetry import symmetries
from gridproof.pipeline.engines.contract import Place, Run
from gridproof.pipeline.engines.packing_search.burden import can_order_by_burden
from gridproof.pipeline.engines.packing_search.counter import PositionCounter
from gridproof.pipeline.engines.packing_search.kernels.structs import Structs
from gridproof.pipeline.engines.packing_search.prefixes import Prefixes
from gridproof.pipeline.engines.packing_search.problem import Problem
from gridproof.pipeline.engines.packing_search.strategies import is_roomy
from gridproof.pipeline.engines.packing_search.symmetry_breaking import break_symmetry, describe_group
from gridproof.pipeline.engines.packing_search.walker import Walker
from gridproof.pipeline.engines.threads import ThreadPool
from gridproof.pipeline.results.evidence import Evidence

# A fixed number of walkers makes a run with `max_positions` the same on any number of threads.
WALKERS = 8
PLACE = "packing walk"


class Exhaustive:
    def __init__(self, run: Run, puzzle: Packing, pool: ThreadPool, counter: PositionCounter) -> None:
        self.run, self.pool, self.counter = run, pool, counter
        self.problem = Problem(puzzle, "rows")
        is_r_limited = puzzle.r_at_most is not None or puzzle.r_at_least is not None
        self.problem.rules["tracks_r"] = is_r_limited or puzzle.criterion.measure == R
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
        self.positions = self._earlier_positions = 0

    @property
    def projected_positions(self) -> float:
        """A rough size of the rest of the tree, from the share of its subtrees that this run has done."""
        units = sum(len(walker.units) for walker in self.walkers)
        return self.positions * units / (1 + sum(int(walker.state["units_done"]) for walker in self.walkers))

    def steps(self) -> Iterator[None]:
        scoreboard = self.run.scoreboard
        place = scoreboard.marked_place(PLACE) or {}
        self._earlier_positions, cover = place.get("positions", 0), place.get("cover")
        if "walkers" in place:
            self.walkers = [Walker.at(self.problem, walker) for walker in place["walkers"]]
        else:
            cover = yield from self._deal_out_units(place.get("prefixes"))
        del place
        if cover:
            scoreboard.note("cover", cover)
        while busy := [walker for walker in self.walkers if not walker.is_finished]:
            self._advance(busy)
            self._mark(lambda: {"walkers": [walker.place() for walker in self.walkers], "cover": cover})
            if self.is_count and self._count_is_enough():
                return
            if not all(walker.is_finished for walker in busy):
                yield
        details = {"scan_order": self.order, "positions": self._earlier_positions + self.positions}
        evidence = Evidence("exhaustive", "search", details=details)
        if self.is_count:
            scoreboard.finish_count(self._total("count"), self._total("distinct"), evidence)
        else:
            scoreboard.exhaust(scoreboard.snapshot().goal, evidence)

    def _deal_out_units(self, place: Place | None) -> Generator[None, None, dict[str, Any] | None]:
        """Give this part's units to the walkers. Returns the `cover` of a split run."""
        run, counter = self.run, PositionCounter(self.run.settings.max_positions, self._count_positions)
        prefixes = Prefixes(run, self.problem, counter, place)
        for _ in prefixes.steps(self._offer_partial_layouts):
            self._mark(lambda: {"prefixes": prefixes.place()})
            yield
        units = prefixes.units[run.part.number :: run.part.total]
        count = WALKERS if run.settings.max_positions else max(WALKERS, 2 * run.threads)
        self.walkers = [Walker(self.problem, units[first::count]) for first in range(min(count, len(units)))]
        if run.part.total == 1:
            return None
        return {"scheme": "prefixes", "fingerprint": prefixes.fingerprint(), "units": len(prefixes.units)}

    def _offer_partial_layouts(self, layer: Structs) -> None:
        if self.problem.puzzle.criterion.leaves_pieces_out:  # they are answers, and no subtree holds them
            self._offer(layer[: self.wanted])

    def _mark(self, describe: Callable[[], Place]) -> None:
        positions = self._earlier_positions + self.positions
        self.run.scoreboard.mark_place(PLACE, lambda: describe() | {"positions": positions})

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
