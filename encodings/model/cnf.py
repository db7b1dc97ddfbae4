"""A 0/1 model as clauses. The same model always gives the same clauses, in the same order.

A stored proof is checked against a formula that is built afresh, so with any change to these clauses raise
`ENCODING_VERSION` in pipeline/results/versions.py.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import cast

from gridproof.encodings.model.constraints import (
    TRUE,
    AtLeast,
    AtMostOne,
    Clause,
    Either,
    Grounded,
    Model,
    Total,
    simplified,
)
from gridproof.encodings.model.grounded import ground
from gridproof.encodings.model.totals import Thresholds

LONGEST_PAIRWISE = 12


class Cnf:
    """The translation of one model. It takes the variables that it needs from the model itself."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._translated = 0
        self._facts = {TRUE}  # the literals of unit clauses, such as the places of given pieces
        self._thresholds: dict[Total, Thresholds] = {}

    def new_clauses(self) -> Iterator[Clause]:
        """The clauses of the constraints that the model has gained since the last call."""
        constraints = self.model.constraints[self._translated :]
        self._translated += len(constraints)
        clauses = (cast(Clause, one) for one in constraints if type(one) is tuple)
        self._facts.update(clause[0] for clause in clauses if len(clause) == 1)
        for constraint in constraints:
            match constraint:
                case AtMostOne(literals):
                    yield from self._cleaned(self._at_most_one(literals))
                case Either(variable, literals):
                    yield (-variable, *literals)
                    yield from ((-literal, variable) for literal in literals)
                case AtLeast(total, amount, unless):
                    if total not in self._thresholds:
                        self._thresholds[total] = Thresholds(self.model, total, self._facts)
                    yield from self._cleaned(self._thresholds[total].require(amount, unless))
                case Grounded():
                    yield from self._cleaned(ground(self.model, constraint))
                case _:
                    yield constraint

    def _at_most_one(self, literals: Sequence[int]) -> Iterable[Sequence[int]]:
        if len(literals) <= LONGEST_PAIRWISE:
            return [(-one, -other) for one, other in combinations(literals, 2)]
        return self._sequential_counter(literals)

    def _sequential_counter(self, literals: Sequence[int]) -> Iterator[Sequence[int]]:
        """Sinz's encoding of "at most one", in a number of clauses that is linear in the literals."""
        meaning = "a member of a set, up to this one, is"
        seen = self.model.variables("seen", meaning, range(len(literals) - 1))
        yield -literals[0], seen[0]
        for index in range(1, len(seen)):
            yield -seen[index - 1], seen[index]
            yield -literals[index], -seen[index - 1]
            yield -literals[index], seen[index]
        yield -literals[-1], -seen[len(seen) - 1]

    def _cleaned(self, clauses: Iterable[Sequence[int]]) -> Iterator[Clause]:
        for literals in clauses:
            if (clause := simplified(literals)) is not None:
                self.model.spend(len(clause))
                yield clause


def dimacs_lines(variables: int, clauses: Sequence[Clause]) -> Iterator[str]:
    yield f"p cnf {variables} {len(clauses)}\n"
    for clause in clauses:
        yield " ".join(map(str, (*clause, 0))) + "\n"
