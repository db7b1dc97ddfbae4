"""A 0/1 model: variables in named groups, and constraints that both CNF and ILP can express.

A literal is a variable's number, or its negative for "not".
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

Key = TypeVar("Key", bound=Hashable)
Clause = tuple[int, ...]

TRUE = 2**31
FALSE = -TRUE


class ModelTooLargeError(Exception):
    """The model has outgrown the number of literals that it was allowed."""


@dataclass
class Group:
    """`meaning` says what "true" means for each variable of the group."""

    meaning: str
    variables: list[int] = field(default_factory=list)


class Rung(NamedTuple):
    weight: int
    literal: int


@dataclass(frozen=True, eq=False)
class Total:
    """The sum of the weights of true literals. In a ladder, each rung's literal implies the one before."""

    ladders: Sequence[Sequence[Rung]]

    @classmethod
    def counting(cls, literals: Iterable[int]) -> "Total":
        return cls([[Rung(1, literal)] for literal in literals])

    @classmethod
    def weighted(cls, terms: Sequence[tuple[int, "Total"]]) -> "Total":
        """The sum of weight · total. Only a constant, a rung on `TRUE` or `FALSE`, gets a negative weight."""
        if len(terms) == 1 and terms[0][0] == 1:
            return terms[0][1]
        ladders, constant = [], 0
        for weight, total in terms:
            if weight < 0:
                constant += weight * sum(rung.weight for rung in total.rungs)
            for ladder in (total if weight > 0 else total.shortfall).ladders:
                ladders.append([Rung(abs(weight) * rung.weight, rung.literal) for rung in ladder])
        return cls([*ladders, [Rung(constant, TRUE)]])

    @cached_property
    def rungs(self) -> list[Rung]:
        return [rung for ladder in self.ladders for rung in ladder]

    @cached_property
    def shortfall(self) -> "Total":
        """The weight of the false literals."""
        return Total([[Rung(w, -literal) for w, literal in reversed(ladder)] for ladder in self.ladders])


class AtMostOne(NamedTuple):
    literals: Sequence[int]


class Either(NamedTuple):
    """`variable` is the sum of `literals`, which other constraints keep from being true together."""

    variable: int
    literals: Sequence[int]


class AtLeast(NamedTuple):
    total: Total
    amount: int
    unless: int


class Grounded(NamedTuple):
    """No circular reasons: each true variable has a support whose literals were all true a round earlier.

    A literal that has no supports listed counts from round 0. Every assignment that needs at most `rounds`
    rounds is allowed; one that needs more may or may not be.
    """

    supports: Mapping[int, Sequence[Clause]]
    rounds: int


Constraint = Clause | AtMostOne | Either | AtLeast | Grounded


def simplified(literals: Iterable[int]) -> Clause | None:
    """A clause without constants and repeats, or None if it always holds."""
    clause = dict.fromkeys(literals)
    if TRUE in clause:
        return None
    clause.pop(FALSE, None)
    return tuple(clause)


class Model:
    """Constraints are only ever appended, so a back end can pick up where it left off.

    `is_linear` says that an ILP solver will read it, where that decides between two ways to say a thing.
    """

    def __init__(self, most_literals: int | None = None, *, is_linear: bool = False) -> None:
        self.is_linear = is_linear
        self.size = 0
        self.groups: dict[str, Group] = {}
        self.constraints: list[Constraint] = []
        self.fractional: set[int] = set()  # variables that an ILP need not keep whole
        self._room = most_literals
        self._sums: dict[Clause, int] = {}
        self._terms: dict[int, Clause] = {}

    def variable(self, group: str, meaning: str) -> int:
        self.size += 1
        if group not in self.groups:
            self.groups[group] = Group(meaning)
        self.groups[group].variables.append(self.size)
        return self.size

    def variables(self, group: str, meaning: str, keys: Iterable[Key]) -> dict[Key, int]:
        return {key: self.variable(group, meaning) for key in keys}

    def require_room(self, literals: int) -> None:
        if self._room is not None and literals > self._room:
            raise ModelTooLargeError

    def spend(self, literals: int) -> None:
        self.require_room(literals)
        if self._room is not None:
            self._room -= literals

    def clause(self, *literals: int) -> None:
        if (clause := simplified(literals)) is not None:
            self._add(clause, len(clause))

    def at_most_one(self, literals: Iterable[int]) -> None:
        """A literal that is listed twice counts twice."""
        possible = [literal for literal in literals if literal != FALSE]
        if len(possible) > 1:
            self._add(AtMostOne(possible), len(possible))

    def either(self, literals: Iterable[int]) -> int:
        """A literal for "one of these", where no two of them can be true together."""
        terms = tuple(literals)
        if len(terms) <= 1:
            return terms[0] if terms else FALSE
        if terms not in self._sums:
            self._sums[terms] = self.variable("either", "one of some variables that exclude each other is")
            self._terms[self._sums[terms]] = terms
            self._add(Either(self._sums[terms], terms), len(terms))
        return self._sums[terms]

    def terms_of(self, literal: int) -> list[int]:
        """The literals that `either` has added up in this one, or else itself."""
        return (
            [own for term in self._terms[literal] for own in self.terms_of(term)]
            if literal in self._terms
            else [literal]
        )

    def at_least(self, total: Total, amount: int, unless: int = FALSE) -> None:
        self._add(AtLeast(total, amount, unless), len(total.rungs))

    def at_most(self, total: Total, amount: int, unless: int = FALSE) -> None:
        self.at_least(total.shortfall, sum(rung.weight for rung in total.rungs) - amount, unless)

    def balance(self, heavier: Iterable[Rung], lighter: Iterable[Rung]) -> None:
        """One weighted sum is at least another. Weights may be negative here."""
        terms = [*heavier, *(Rung(-weight, literal) for weight, literal in lighter)]
        rungs = [
            [Rung(abs(weight), literal if weight > 0 else -literal)] for weight, literal in terms if weight
        ]
        self.at_least(Total(rungs), -sum(weight for weight, _ in terms if weight < 0))

    def grounded(self, supports: Mapping[int, Sequence[Clause]], rounds: int) -> None:
        self._add(Grounded(supports, rounds), sum(map(len, supports.values())))

    def no_later_than(self, word: Sequence[int], other: Sequence[int]) -> None:
        """`word` comes no later than `other` in dictionary order, with true before false."""
        tied = TRUE
        for own, theirs in zip(word, other, strict=True):
            if own != theirs:
                still_tied = self.variable("tied", "two words agree up to this place")
                self.clause(-tied, own, -theirs)
                self.clause(-tied, own, still_tied)
                self.clause(-tied, -theirs, still_tied)
                tied = still_tied

    def _add(self, constraint: Constraint, literals: int) -> None:
        self.spend(literals)
        self.constraints.append(constraint)


def first_rounds(supports: Mapping[int, Sequence[Clause]]) -> dict[int, int]:
    """The earliest round in which each variable could be true; one that never can is left out."""
    first: dict[int, int] = {}
    waiting = list(supports)
    for now in range(1, len(supports) + 1):
        ready = [
            variable
            for variable in waiting
            if any(all(lit in first or lit not in supports for lit in way) for way in supports[variable])
        ]
        if not ready:
            break
        first |= dict.fromkeys(ready, now)
        waiting = [variable for variable in waiting if variable not in first]
    return first
