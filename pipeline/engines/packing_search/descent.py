"""The exhaustive search under the prices of r. It refutes ever lower values, until it meets a layout."""

from collections.abc import Generator, Iterator
from functools import cached_property

from gridproof.encodings.packing.objectives import R
from gridproof.pipeline.engines.contract import SavedSearch
from gridproof.pipeline.engines.packing_search import tuning
from gridproof.pipeline.engines.packing_search.burden import total_burden
from gridproof.pipeline.engines.packing_search.exhaustive import Exhaustive
from gridproof.pipeline.engines.packing_search.kernels.structs import Structs
from gridproof.pipeline.engines.packing_search.prices import Prices, add_prices, suggest_prices
from gridproof.pipeline.engines.packing_search.sieve_tables import sieve_tables
from gridproof.pipeline.instance import digest

# The sieve's tables that hold the burdens, and so choose the image.
CHOOSING_TABLES = (
    *("vertex_burdens", "cell_burdens", "place_burdens"),
    *("promises", "shares", "gains", "heaviest_pair"),
)


class Descent(Exhaustive):
    """A round looks only for layouts whose r reaches its `floor`."""

    SAVED_AS = "priced packing walk"
    floor = 0
    _units: Structs | None = None

    @cached_property
    def prices(self) -> Prices:
        """A resumed walk needs the very prices that it began with."""
        saved = self.run.scoreboard.saved_search(self.SAVED_AS)
        return Prices(**saved["prices"]) if saved else suggest_prices(self.problem)

    @cached_property
    def sieve_tables(self) -> Structs:
        tables = sieve_tables(self.problem)
        self._scaled_bound = add_prices(self.problem, tables[0], self.prices)
        return tables

    def set_goal(self, goal: int | None) -> None:
        super().set_goal(max(self.floor, goal or 0) if self.problem.puzzle.criterion.maximises(R) else goal)
        tables = self.sieve_tables
        allowed_loss = self._scaled_bound - self.prices.scale * self.problem.rules["r_low"]
        tables["total_burden"] = total_burden(self.problem) + allowed_loss if allowed_loss >= 0 else -1

    def steps(self) -> Iterator[None]:
        scoreboard, puzzle = self.run.scoreboard, self.problem.puzzle
        self.set_goal(None)
        bound, saved = self._scaled_bound // self.prices.scale, self.saved_search()
        self.floor = saved.get("floor", bound) if puzzle.criterion.maximises(R) else 0
        while True:
            yield from self.walk(saved)
            goal = scoreboard.snapshot().goal
            if self.floor <= max(goal or 0, puzzle.r_at_least or 0):
                return scoreboard.exhaust(goal, self.evidence())
            scoreboard.exhaust(self.floor, self.evidence())
            self.floor, saved = self.floor - 1 - int(tuning.DESCENT_STEP * (bound - self.floor)), {}
            yield

    def break_symmetry(self) -> None:
        """The plain walker lists the prefixes and judges the layouts, so it must not choose an image too."""
        self.problem.rules["fixes_first_set"] = True

    def list_units(self, saved: SavedSearch | None) -> Generator[None, None, Structs]:
        """Once for all rounds."""
        if self._units is None:
            self._units = yield from super().list_units(saved)
        return self._units

    def choosing_tables(self) -> list[Structs]:
        return super().choosing_tables() + [self.sieve_tables[field] for field in CHOOSING_TABLES]

    def setting(self) -> SavedSearch:
        return super().setting() | {"prices": self.prices._asdict(), "floor": self.floor}


class PricedCount(Descent):
    """The kernels cannot tell which image the prices choose, so it remembers each class that it has met."""

    @cached_property
    def class_sizes(self) -> dict[str, int]:
        return dict(self.saved_search().get("classes", {}))

    def steps(self) -> Iterator[None]:
        self.problem.counts = False
        self.set_goal(None)
        return Exhaustive.steps(self)

    def offer(self, positions: Structs) -> None:
        puzzle = self.problem.puzzle
        for pieces in map(self.problem.bitboards.pieces_of, positions):
            name = digest(puzzle.answer_of(puzzle.symmetries.representative(pieces)))
            self.class_sizes[name] = len({frozenset(map(symmetry, pieces)) for symmetry in self.group})
        super().offer(positions)

    def total(self, field: str) -> int:
        return sum(self.class_sizes.values()) if field == "count" else len(self.class_sizes)

    def setting(self) -> SavedSearch:
        return super().setting() | {"classes": dict(self.class_sizes)}
