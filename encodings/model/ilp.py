"""A 0/1 model as an integer program. Variable n of the model is the column `xn`."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence

import pulp

from gridproof.encodings.model.constraints import (
    TRUE,
    AtLeast,
    AtMostOne,
    Either,
    Grounded,
    Model,
    Rung,
    Total,
    first_rounds,
)


class Ilp:
    """The program always minimises, since CBC has given false optima when it maximised."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.problem = pulp.LpProblem("gridproof", pulp.LpMinimize)
        self.columns: dict[int, pulp.LpVariable] = {}
        self._translated = 0
        self._sums: dict[int, Sequence[int]] = {}
        # Some readers of LP files drop an objective's constant, or refuse a row with no variable.
        self._one = self.problem.add_variable("one", 1, 1)
        self.optimise(Total([]), 0)

    def update(self, left_out: Container[int] = ()) -> None:
        """Add the rows of the constraints that the model has gained since the last call."""
        new, self._translated = (
            range(self._translated, len(self.model.constraints)),
            len(self.model.constraints),
        )
        for constraint in (self.model.constraints[number] for number in new if number not in left_out):
            match constraint:
                case AtMostOne(literals):
                    self._require(self._sum(Rung(1, literal) for literal in literals) <= 1)
                case Either(variable, literals):
                    self._sums[variable] = [term for one in literals for term in self._sums.get(one, (one,))]
                case AtLeast(total, amount, unless):
                    self._require(self._sum([*total.rungs, Rung(max(amount, 0), unless)]) >= amount)
                case Grounded():
                    self._ground(constraint)
                case _:
                    self._require(self._sum(Rung(1, literal) for literal in constraint) >= 1)

    def optimise(self, total: Total, sense: int) -> None:
        """Make the objective -sense · total."""
        objective = self._sum(Rung(-sense * weight, literal) for weight, literal in total.rungs)
        objective[self._one], objective.constant = objective.constant, 0
        self.problem.setObjective(objective)

    def fix(self, variable: int, value: bool) -> None:
        column = self._column(variable)
        column.lowBound = column.upBound = int(value)

    def true_variables(self, value_of: Callable[[pulp.LpVariable], float | None]) -> set[int]:
        return {variable for variable, column in self.columns.items() if (value_of(column) or 0) > 0.5}

    def _sum(self, rungs: Iterable[Rung]) -> pulp.LpAffineExpression:
        """An `Either` has no column: its terms stand in for it."""
        constant, weights = 0, defaultdict[int, int](int)
        for weight, literal in rungs:
            if literal < 0:
                constant, weight, literal = constant + weight, -weight, -literal
            if literal == TRUE:
                constant += weight
            else:
                for variable in self._sums.get(literal, (literal,)):
                    weights[variable] += weight
        self.model.spend(len(weights))
        terms = {self._column(variable): weight for variable, weight in weights.items() if weight}
        return pulp.LpAffineExpression(terms or {self._one: 0}, constant)

    def _column(self, variable: int) -> pulp.LpVariable:
        if variable not in self.columns:
            kind = pulp.LpContinuous if variable in self.model.fractional else pulp.LpInteger
            self.columns[variable] = self.problem.add_variable(f"x{variable}", 0, 1, kind)
        return self.columns[variable]

    def _require(self, row: pulp.LpConstraint) -> None:
        self.problem.addConstraint(row)

    def _ground(self, constraint: Grounded) -> None:
        """A true variable picks one support, and its round exceeds the round of all that is in it."""
        supports, rounds = constraint
        first = {variable: at for variable, at in first_rounds(supports).items() if at <= rounds}
        round_of = {v: self.problem.add_variable(f"round{v}", at, rounds) for v, at in first.items()}
        for variable, ways in supports.items():
            usable = [way for way in ways if all(lit in first or lit not in supports for lit in way)]
            uses = self.model.variables("uses", "a variable rests on this support", usable)
            chosen = self._sum(Rung(1, use) for use in uses.values())
            self._require(chosen == self._column(variable))
            if variable not in first:
                self._require(self._column(variable) <= 0)
                continue
            for literal in dict.fromkeys(literal for way in usable for literal in way):
                leans = self._sum(Rung(1, use) for way, use in uses.items() if literal in way)
                self._require(leans <= self._sum([Rung(1, literal)]))
                if literal in first:
                    slack = (rounds + 1 - first[variable]) * (1 - leans)
                    self._require(round_of[variable] + slack >= round_of[literal] + 1)
