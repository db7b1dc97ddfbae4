"""What every puzzle tells the rest of the program about itself."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar, NamedTuple, Protocol

Answer = dict[str, Any]
"""`layout` and `placements` for packing; `moves`, a list of `[x, y]`, for crosses and growth."""

MAXIMISE, NO_VALUE, MINIMISE = 1, 0, -1


class Criterion(NamedTuple):
    """What an objective asks for. Engines read this, never the objective's name."""

    sense: int = NO_VALUE  # the sign that makes a better value larger
    measure: str | None = None  # what an answer's value is
    counts: bool = False
    leaves_pieces_out: bool = False

    @property
    def takes_any_answer(self) -> bool:
        return not self.sense and not self.counts

    @property
    def bound_side(self) -> str:
        """The end of a result's range that takes a proof. An answer shows the other."""
        return "lower" if self.sense == MINIMISE else "upper"

    def maximises(self, measure: str) -> bool:
        return (self.sense, self.measure) == (MAXIMISE, measure)

    def minimises(self, measure: str) -> bool:
        return (self.sense, self.measure) == (MINIMISE, measure)


class Puzzle(Protocol):
    kind: ClassVar[str]

    @property
    def objective(self) -> str:
        """Its name in the config."""

    @property
    def criterion(self) -> Criterion: ...

    def describe(self) -> dict[str, Any]:
        """The question in the config's own keys, as plain data with clean pictures as lists of rows."""

    @property
    def rules(self) -> frozenset[str]:
        """The names of all that this question adds to the plainest of its kind. See `rules_in`."""

    def value_range(self) -> tuple[int | None, int | None]:
        """The least and the most that any answer's value can be, by simple counting; None if open."""

    def obstacle(self) -> str | None:
        """Why simple counting shows that there is no answer, in words; None if it does not."""

    def remarks(self) -> list[str]:
        """Sentences on what the instance may not mean as its author thinks."""

    def identity(self, answer: Answer) -> str:
        """Equal for two answers exactly when they are the same position on the fixed grid."""

    def canonical(self, answer: Mapping[str, Any]) -> Answer:
        """A legal answer with all the fields that a result stores for it, and no others."""


def rules_in(question: Mapping[str, Any], basic_keys: Collection[str]) -> frozenset[str]:
    """Each further key of a question is a rule. Where its value is a word, that is part of the name.

    >>> sorted(rules_in({"puzzle": "packing", "given": ["L."], "empty": "connected"}, ["puzzle"]))
    ['empty: connected', 'given']
    """
    return frozenset(
        f"{key}: {value}" if isinstance(value, str) else key
        for key, value in question.items()
        if key not in basic_keys
    )


def unknown_rule(puzzle: Puzzle, understood: Collection[str]) -> str | None:
    """The refusal of whoever understands only these rules. A rule added later is thus refused by all."""
    unknown = puzzle.rules.difference(understood)
    return f"it does not take `{min(unknown)}`" if unknown else None
