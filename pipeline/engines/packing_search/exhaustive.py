"""The exhaustive search: it proves optima and counts layouts."""

import hashlib
from collections.abc import Callable, Generator, Iterator
from functools import cached_property
from typing import Any

from gridproof.pipeline.engines.contract import Run, SavedSearch
from gridproof.pipeline.engines.packing_search import tuning
from gridproof.pipeline.engines.packing_search.counter import PositionCounter
from gridproof.pipeline.engines.packing_search.kernels.structs import Structs
from gridproof.pipeline.engines.packing_search.prefixes import Prefixes
from gridproof.pipeline.engines.packing_search.prices import Prices
from gridproof.pipeline.engines.packing_search.problem import Problem
from gridproof.pipeline.engines.packing_search.released import chooses_as_format_1, format_1_fingerprint
from gridproof.pipeline.engines.packing_search.sieve import Sieve
from gridproof.pipeline.engines.packing_search.sieve_tables import sieve_tables, suits_sieve
from gridproof.pipeline.engines.packing_search.symmetry_breaking import CHOOSING_RULES, break_symmetry
from gridproof.pipeline.engines.packing_search.walker import Walker
from gridproof.pipeline.engines.threads import ThreadPool
from gridproof.pipeline.instance import digest
from gridproof.pipeline.results.evidence import Evidence

CHOSEN_AFRESH = (
    "The saved search was made under other charges or another choice of mirror image, so it starts again."
)


class Exhaustive:
    SAVED_AS = "packing walk"

    def __init__(
        self, run: Run, problem: Problem, order: str, pool: ThreadPool, counter: PositionCounter
    ) -> None:
        self.run, self.problem, self.order, self.pool, self.counter = run, problem, order, pool, counter
        self.group = problem.puzzle.symmetries.group()
        problem.set_scan_order(order)
        if run.settings.symmetry_breaking:
            self.break_symmetry()
        else:
            self.group = self.group[:1]
        self.is_count = problem.puzzle.criterion.counts
        self.wanted = run.settings.answers_kept
        self.walkers: list[Walker | Sieve] = []
        self.positions = self._earlier_positions = 0

    @cached_property
    def sieve_tables(self) -> Structs | None:
        """None for the plain walker. A run that is mostly a beam saves the time of compiling the sieve."""
        is_wanted = self.run.settings.search_mode != "auto" and suits_sieve(self.problem)
        return sieve_tables(self.problem) if is_wanted else None

    @cached_property
    def prices(self) -> Prices | None:
        return None

    @cached_property
    def choice(self) -> str:
        """A digest of what decides which image of a layout the walk meets, and what its positions mean.

        Work done under two choices could meet a layout twice, or never.
        """
        shapes = [(letter, sorted(shape)) for letter, shape in self.problem.bitboards.shapes]
        return digest([shapes, self.problem.scan, list(map(_array_digest, self.choosing_tables()))])

    def choosing_tables(self) -> list[Structs]:
        return [self.problem.tables[field] for field in CHOOSING_RULES]

    def saved_search(self) -> SavedSearch:
        """Empty unless an earlier run left one that was made under the same choice."""
        saved = self.run.scoreboard.saved_search(self.SAVED_AS)
        if not saved:
            return {}
        if saved["choice"] == self.choice if "choice" in saved else chooses_as_format_1(self.run, self.order):
            return saved
        self.run.scoreboard.note("notes", [CHOSEN_AFRESH])
        return {}

    @property
    def pace(self) -> int:
        return 1 if self.sieve_tables is None else tuning.SIEVE_PACE

    @property
    def projected_positions(self) -> float:
        """A rough size of the rest of the tree, from the share of its subtrees that this run has done."""
        units = sum(len(walker.units) for walker in self.walkers)
        return self.positions * units / (1 + sum(walker.units_done for walker in self.walkers))

    def steps(self) -> Iterator[None]:
        scoreboard = self.run.scoreboard
        yield from self.walk(self.saved_search())
        if not self.is_count:
            scoreboard.exhaust(scoreboard.snapshot().goal, self.evidence())
        elif not self._count_is_enough():
            scoreboard.finish_count(self.total("count"), self.total("distinct"), self.evidence())

    def walk(self, saved: SavedSearch) -> Iterator[None]:
        """Through the whole tree, from the saved search on, unless a count reaches `stop_after`."""
        self._earlier_positions, cover = saved.get("positions", self._earlier_positions), saved.get("cover")
        if "walkers" in saved:
            self.walkers = list(map(self._walker_at, saved["walkers"]))
        else:
            cover = yield from self._deal_out_units(saved.get("prefixes"))
        del saved
        if cover:
            self.run.scoreboard.note("cover", cover | {"scan_order": self.order})
        while busy := [walker for walker in self.walkers if not walker.is_finished]:
            self._advance(busy)
            self._mark(lambda: {"walkers": [walker.save() for walker in self.walkers], "cover": cover})
            if self.is_count and self._count_is_enough():
                return
            if not all(walker.is_finished for walker in busy):
                yield

    def evidence(self) -> Evidence:
        details = {"scan_order": self.order, "positions": self._earlier_positions + self.positions}
        return Evidence("exhaustive", "search", details=details)

    def break_symmetry(self) -> None:
        break_symmetry(self.problem, self.group, self.order)

    def set_goal(self, goal: int | None) -> None:
        self.problem.set_goal(goal)

    def setting(self) -> SavedSearch:
        """What a later run must know, beside where the walkers are."""
        return {"choice": self.choice}

    def new_walker(self, units: Structs) -> Walker | Sieve:
        tables = self.sieve_tables
        return Walker(self.problem, units) if tables is None else Sieve(self.problem, tables, units)

    def _walker_at(self, saved: SavedSearch) -> Walker | Sieve:
        if self.sieve_tables is None or saved["moves"]:
            return Walker.at(self.problem, saved)
        return Sieve.at(self.problem, self.sieve_tables, saved)

    def list_units(self, saved: SavedSearch | None) -> Generator[None, None, Structs]:
        """Those of all the parts."""
        self.problem.set_goal(None)
        counter = PositionCounter(self.run.settings.max_positions, self._count_positions)
        prefixes = Prefixes(self.run, self.problem, counter, saved)
        for _ in prefixes.steps(self._offer_partial_layouts):
            self._mark(lambda: {"prefixes": prefixes.save()})
            yield
        return prefixes.units

    def _deal_out_units(self, saved: SavedSearch | None) -> Generator[None, None, dict[str, Any] | None]:
        """Give this part's units to the walkers. Returns the division of a split run."""
        run, units = self.run, (yield from self.list_units(saved))
        own = units[run.part.number :: run.part.total]
        count = tuning.WALKERS if run.settings.max_positions else max(tuning.WALKERS, 2 * run.threads)
        self.walkers += [self.new_walker(own[:0]) for _ in range(len(self.walkers), min(count, len(own)))]
        for first, walker in enumerate(self.walkers):
            walker.restart(own[first :: len(self.walkers)])
        if run.part.total == 1:
            return None
        return {"scheme": "prefixes", "fingerprint": self._fingerprint(units), "units": len(units)}

    def _fingerprint(self, units: Structs) -> str:
        """Parts merge only if they agree on this. One that joins parts of format 1 takes theirs."""
        stored = (self.run.scoreboard.saved_search("division") or {}).get("fingerprint")
        may_join = stored and chooses_as_format_1(self.run, self.order)
        if may_join and stored == format_1_fingerprint(self.problem, units, self.prices):
            return str(stored)
        return digest([self.choice, _array_digest(units["boards"]), _array_digest(units["placed"])])

    def _offer_partial_layouts(self, layer: Structs) -> None:
        if self.problem.puzzle.criterion.leaves_pieces_out:  # they are answers, and no subtree holds them
            self.offer(layer[: self.wanted])

    def _mark(self, describe: Callable[[], SavedSearch]) -> None:
        positions = self._earlier_positions + self.positions
        self.run.scoreboard.save_search(
            self.SAVED_AS, lambda: describe() | self.setting() | {"positions": positions}
        )

    def _advance(self, walkers: list[Walker | Sieve]) -> None:
        snapshot = self.run.scoreboard.snapshot()
        self.set_goal(snapshot.goal)
        room = max(self.wanted - len(snapshot.answers), 0 if self.problem.counts else 1)
        # Short rounds at first, while the goal still moves fast.
        budget = min(
            2 * self.pace * self.counter.allowance(self.problem),
            self.counter.remaining,
            2000 + self.positions,
        )
        share = max(1, int(budget) // len(walkers))
        for found, positions in self.pool.map(lambda walker: walker.advance(share, min(room, 64)), walkers):
            self._count_positions(positions)
            self.offer(found)

    def offer(self, positions: Structs) -> None:
        """Each stands for all its images, which the walk may never meet."""
        scoreboard, problem = self.run.scoreboard, self.problem
        for position in positions:
            pieces = problem.bitboards.pieces_of(position)
            for symmetry in self.group if self.wanted > 1 else self.group[:1]:
                if self.is_count and len(scoreboard.snapshot().answers) >= self.wanted:
                    return
                scoreboard.offer(problem.puzzle.answer_of(map(symmetry, pieces)), "search")

    def _count_is_enough(self) -> bool:
        count, stop_after = self.total("count"), self.run.settings.stop_after
        self.run.scoreboard.count_at_least(min(count, stop_after or count), "search")
        return stop_after is not None and count >= stop_after

    def total(self, field: str) -> int:
        return sum(int(walker.state[field]) for walker in self.walkers)

    def _count_positions(self, positions: int) -> None:
        self.positions += positions
        self.counter.add(positions)


def _array_digest(array: Structs) -> str:
    return hashlib.sha256(array.tobytes()).hexdigest()
