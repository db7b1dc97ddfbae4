"""A packing's conditions as constraints of its model."""

from collections.abc import Callable

from gridproof.encodings.model.constraints import FALSE, TRUE, Model, Total
from gridproof.encodings.packing.conditions import AllOf, AnyOf, Condition, Count, Not, Placed
from gridproof.encodings.packing.places import PlacesByPiece


class Logic:
    """`counted` gives a count's literals, one for each of its cells."""

    def __init__(self, model: Model, places: PlacesByPiece, counted: Callable[[Count], list[int]]) -> None:
        self.model, self.places, self.counted = model, places, counted
        self._reasons: dict[tuple[Condition, bool], int] = {}

    def demand(self, condition: Condition, truth: bool = True, unless: int = FALSE) -> None:
        """The condition holds, or with `truth` false it fails, unless that literal is true."""
        match condition:
            case Not(part):
                self.demand(part, not truth, unless)
            case AllOf(parts) | AnyOf(parts) if isinstance(condition, AllOf) == truth:
                for part in parts:
                    self.demand(part, truth, unless)
            case AllOf(parts) | AnyOf(parts):
                self.model.clause(unless, *(self._reason(part, truth) for part in parts))
            case Placed():
                self.model.clause(unless, self._reason(condition, truth))
            case Count():
                self._demand_count(condition, truth, unless)

    def _reason(self, condition: Condition, truth: bool) -> int:
        """A literal that implies that the condition has this truth, and can be true whenever it has."""
        match condition:
            case Not(part):
                return self._reason(part, not truth)
            case Placed(placement):
                place = self.places[placement.key].get(placement.cells, FALSE)
                return place if truth else -place
            case Count(cells, least, most) if len(cells) == 1:
                (covered,) = self.counted(condition)
                if_empty, if_covered = ((least <= number <= most) == truth for number in (0, 1))
                return (TRUE if if_empty else covered) if if_covered else (-covered if if_empty else FALSE)
        if (condition, truth) not in self._reasons:
            reason = self._reasons[condition, truth] = self._variable()
            self.demand(condition, truth, unless=-reason)
        return self._reasons[condition, truth]

    def _demand_count(self, count: Count, truth: bool, unless: int) -> None:
        covered = self.counted(count)
        empty = [-literal for literal in covered]
        if truth:
            self._at_least(covered, count.least, unless)
            self._at_least(empty, len(empty) - count.most, unless)
        else:
            too_many = self._variable()
            self._at_least(covered, count.most + 1, -too_many)
            too_few = self._variable()
            self._at_least(empty, len(empty) - count.least + 1, -too_few)
            self.model.clause(unless, too_many, too_few)

    def _at_least(self, literals: list[int], amount: int, unless: int) -> None:
        if amount > len(literals):
            self.model.clause(unless)
        elif amount == len(literals):
            for literal in literals:
                self.model.clause(unless, literal)
        elif amount == 1:
            self.model.clause(unless, *literals)
        elif amount > 1:
            self.model.at_least(Total.counting(literals), amount, unless)

    def _variable(self) -> int:
        return self.model.variable("condition", "a part of a condition holds")
