"""What the searches have in common. Questions and claims are plain data."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple, Protocol

Question = Mapping[str, Any]
"""What a puzzle's `describe()` gives."""
Claim = Mapping[str, Any]
"""`infeasible`; or `lower` or `upper`, a bound on the best value; or `count` and `count_distinct`."""

Known = Mapping[str, Collection[object] | None]
"""The keys that a search understands, each with its values where those can be listed."""

POSITIONS_AT_A_TIME = 1_000_000  # compiled code returns this often, so that Ctrl-C is heard
MOST_ANSWERS = 4


class UnsupportedError(Exception):
    """The second program cannot take this question. The text says why."""


class Finding(NamedTuple):
    """What one part of a search met. Unless it counts, it stops at an answer that refutes the claim."""

    positions: int
    count: int  # type: ignore[assignment]
    count_distinct: int
    answers: list[dict[str, Any]]  # of a count, the first few that differ up to symmetry


class Search(Protocol):
    method: str  # ends the sentence "The second program ..."
    done: float  # roughly how much of the running part is searched
    parts: int
    plan: str  # two searches of one question and claim have the same parts if they have the same plan

    def run(self, part: int) -> Finding: ...


def refuse_unknown(question: Question, known: Known) -> None:
    """To pass over a rule would be to answer another question."""
    for key, value in question.items():
        if key not in known:
            raise UnsupportedError(f"it does not know the key `{key}`")
        if (values := known[key]) is not None and value not in list(values):
            is_short = isinstance(value, str | int)
            raise UnsupportedError(f"it does not know `{key}: {value if is_short else '...'}`")


def beats(value: int, claim: Claim) -> bool:
    """Does an answer of this value lie beyond the claimed bound? Any answer does, if there is no bound."""
    if "lower" in claim:
        return bool(value < claim["lower"])
    return "upper" not in claim or bool(value > claim["upper"])
