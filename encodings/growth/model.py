"""Periodic growth as a 0/1 model of one period. docs/growth.md explains why a refutation holds.

The model allows more than the rules do: circles of support that leave a box, and, until it has as many
columns as the strip, unsupported crosses to the right of them. So each solution is examined, and one that is
no growth makes the box larger or adds columns.
"""

from collections import defaultdict
from collections.abc import Sequence, Set
from graphlib import CycleError, TopologicalSorter
from itertools import product
from math import gcd
from typing import Any

from gridproof.encodings.crosses.rules import DIRECTIONS, answer_of
from gridproof.encodings.grid import Cell
from gridproof.encodings.growth.rules import Growth
from gridproof.encodings.model.constraints import FALSE, TRUE, Clause, Model, Total
from gridproof.encodings.model.encoding import Encoding, Horizon, Query
from gridproof.encodings.puzzle import Answer

PARTNER_STEPS = ((1, 2), (-1, 1), (-2, -1))
FARTHEST_PARTNER = 4  # in columns of a slanting strip
CUBE_SPOTS = 10


class GrowthEncoding(Encoding):
    """The horizon's `moves` is the number of columns, and its `margin` sizes the box."""

    holds_only_answers = False

    def __init__(self, puzzle: Growth, query: Query, model: Model) -> None:
        self.puzzle, self.model = puzzle, model
        is_open = puzzle.is_open_at(query.horizon.moves)
        self.columns = query.horizon.moves if is_open else puzzle.width or 0
        drawn = self.columns + is_open * FARTHEST_PARTNER
        spots: list[Cell] = list(product(range(drawn), range(puzzle.shift[1])))
        self.cross = model.variables("cross", "the spot holds a cross in every period", spots)
        self.rests_on: dict[Cell, dict[Cell, int]] = {spot: {} for spot in spots if spot[0] < self.columns}
        self.escapes = model.variable("escapes", "the solution must still be examined")
        model.clause(self.escapes)
        self._forbid_rows_of_four()
        self._demand_supports()
        for spot in self.rests_on:
            self._forbid_circles(spot, query.horizon.margin + 1)
        self._anchor()
        super().__init__(puzzle, query, model)

    def _beside(self, spot: Cell, step: Cell, times: int = 1) -> Cell:
        x, y = self.puzzle.cell_at(spot)
        return self.puzzle.spot_of((x + times * step[0], y + times * step[1]))

    def _forbid_rows_of_four(self) -> None:
        for spot, step in product(self.cross, DIRECTIONS):
            self.model.clause(*(-self.cross.get(self._beside(spot, step, n), FALSE) for n in range(4)))

    def _demand_supports(self) -> None:
        """Each cross ends one row of three. No two such rows in one direction share a cross."""
        model = self.model
        rows_through: dict[tuple[Cell, Cell], dict[int, None]] = defaultdict(dict)
        for spot, rests_on in self.rests_on.items():
            rows, reasons = [], defaultdict(list)
            for (dx, dy), distances in product(DIRECTIONS, PARTNER_STEPS):
                members = [spot, *(self._beside(spot, (dx, dy), distance) for distance in distances)]
                if all(member in self.cross for member in members):
                    rows.append(model.variable("row", "a cross is played to complete this row of three"))
                    for member in members:
                        model.clause(-rows[-1], self.cross[member])
                        rows_through[member, (dx, dy)][rows[-1]] = None
                    for distance in distances:
                        reasons[distance * dx, distance * dy].append(rows[-1])
            model.clause(-self.cross[spot], *rows)
            model.at_most_one(rows)
            rests_on |= {step: model.either(own_rows) for step, own_rows in reasons.items()}
        for sharing in rows_through.values():
            model.at_most_one(sharing)

    def _forbid_circles(self, spot: Cell, radius: int) -> None:
        """No chain of supports within the box leads from a cross to itself, or to a later copy of itself."""
        model, box = self.model, range(-radius, radius + 1)
        spots = {step: self._beside(spot, step) for step in product(box, box)}
        # A circle is found from its leftmost spot.
        others = [step for step, other in spots.items() if other in self.rests_on and other >= spot]
        needs = {
            step: FALSE
            if spots[step] == spot and step[1] >= 0
            else model.variable("needs", "one cross rests on another, perhaps by way of more")
            for step in others
        }
        for (x, y), is_needed in (needs | {(0, 0): TRUE}).items():
            for (dx, dy), rests in self.rests_on[spots[x, y]].items():
                model.clause(-is_needed, -rests, needs.get((x + dx, y + dy), TRUE))

    def _anchor(self) -> None:
        """Slide the pattern to the strip's left edge, and along it until it meets one of the first rows."""
        dx, dy = self.puzzle.shift
        self.model.clause(*(self.cross[0, row] for row in range(dy // gcd(dx, dy))))

    def _block_of(self, true: Set[int]) -> list[Cell] | None:
        """The supported crosses in an order that can be repeated; None if their supports run in a circle."""
        puzzle, spots = self.puzzle, [spot for spot in self.rests_on if self.cross[spot] in true]
        links = [
            (spot, partner, (spot[1] + step[1]) // puzzle.shift[1])
            for spot in spots
            for step, rests in self.rests_on[spot].items()
            if rests in true and (partner := self._beside(spot, step)) in self.rests_on
        ]
        # Take each spot from such a period that no partner lies in a later block: longest paths.
        period = dict.fromkeys(spots, 0)
        for _, (spot, partner, ahead) in product(spots, links):
            period[partner] = max(period[partner], period[spot] + ahead)
        if any(period[partner] < period[spot] + ahead for spot, partner, ahead in links):
            return None
        order: TopologicalSorter[Cell] = TopologicalSorter(dict.fromkeys(spots, ()))
        for spot, partner, ahead in links:
            if period[partner] == period[spot] + ahead:
                order.add(spot, partner)
        try:
            return [puzzle.cell_at(spot, period[spot]) for spot in order.static_order()]
        except CycleError:
            return None

    def _leans_outside(self, true: Set[int]) -> bool:
        return any(
            rests in true and self._beside(spot, step) not in self.rests_on
            for spot, rests_on in self.rests_on.items()
            for step, rests in rests_on.items()
        )

    def widened(self, true: Set[int]) -> Horizon:
        margin, columns = self.query.horizon
        if self._block_of(true) is None:
            return Horizon(margin + 1, columns)
        return Horizon(margin, columns + 2) if self._leans_outside(true) else Horizon(margin, columns)

    def legal_answer(self, true: Set[int], most_moves: int) -> Answer | None:
        block = None if self._leans_outside(true) else self._block_of(true)
        return None if block is None else answer_of(block)

    def decode(self, true: Set[int]) -> Answer:
        return answer_of(self._block_of(true) or [])

    def remarks(self, known: Sequence[Answer]) -> dict[str, Any]:
        if known or self.query.part[1] > 1 or not self.puzzle.is_open_at(self.columns):
            return {}
        return {
            "every_width": True,
            "reason": f"No strip of any width has such growth: its first {self.columns} columns cannot be "
            "played, whatever stands to the right of them.",
        }

    def exclude(self, answer: Answer) -> None:
        spots = set(map(self.puzzle.spot_of, answer["moves"]))
        if spots <= self.rests_on.keys():
            self.model.clause(*(-var if spot in spots else var for spot, var in self.cross.items()))

    @property
    def score(self) -> Total:
        return Total([])

    def break_symmetry(self) -> None:
        """The anchor is always there, since it also rules out the empty pattern."""

    def images(self, answer: Answer) -> list[Answer]:
        return [answer]

    def shape_key(self, answer: Answer) -> str:
        return self.puzzle.identity(answer)

    def cubes(self) -> list[Clause]:
        """On the first four columns, which every horizon has."""
        first = [var for spot, var in self.cross.items() if spot[0] < Horizon().moves][:CUBE_SPOTS]
        return list(product(*((var, -var) for var in first)))
