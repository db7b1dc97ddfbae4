"""The exhaustive search under the prices of r. It refutes ever lower values, until it meets a layout."""

import hashlib
from collections.abc import Generator, Iterator
from functools import cached_property

from gridproof.encodings.packing.objectives import R
from gridproof.pipeline.engines.contract import Place
from gridproof.pipeline.engines.packing_search import tuning
from gridproof.pipeline.engines.packing_search.burden import total_burden
from gridproof.pipeline.engines.packing_search.exhaustive import Exhaustive, Listed
from gridproof.pipeline.engines.packing_search.kernels.structs import Structs
from gridproof.pipeline.engines.packing_search.prices import Prices, add_prices, suggest_prices
from gridproof.pipeline.engines.packing_search.sieve_tables import sieve_tables


class Descent(Exhaustive):
    """A round looks only for layouts whose r reaches its `floor`."""

    PLACE = "priced packing walk"
    floor = 0
    _listed: Listed | None = None

    @cached_property
    def prices(self) -> Prices:
        """A resumed walk needs the very prices that it began with."""
        place = self.run.scoreboard.marked_place(self.PLACE)
        return Prices(**place["prices"]) if place else suggest_prices(self.problem)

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
        bound, place = self._scaled_bound // self.prices.scale, scoreboard.marked_place(self.PLACE) or {}
        self.floor = place.get("floor", bound) if puzzle.criterion.maximises(R) else 0
        while True:
            yield from self.walk(place)
            goal = scoreboard.snapshot().goal
            if self.floor <= max(goal or 0, puzzle.r_at_least or 0):
                return scoreboard.exhaust(goal, self.evidence())
            scoreboard.exhaust(self.floor, self.evidence())
            self.floor, place = self.floor - 1 - int(tuning.DESCENT_STEP * (bound - self.floor)), {}
            yield

    def break_symmetry(self) -> None:
        """The plain walker lists the prefixes and judges the layouts, so it must not choose an image too."""
        self.problem.rules["fixes_first_set"] = True

    def list_units(self, place: Place | None) -> Generator[None, None, Listed]:
        """Once for all rounds. Parts with different prices meet different images, and must not be merged."""
        if self._listed is None:
            units, fingerprint = yield from super().list_units(place)
            priced = fingerprint, self.prices.scale, self.prices.cells.tolist(), self.prices.vertices.tolist()
            self._listed = Listed(units, hashlib.sha256(repr(priced).encode()).hexdigest())
        return self._listed

    def setting(self) -> Place:
        return {"prices": self.prices._asdict(), "floor": self.floor}
