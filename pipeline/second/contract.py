"""What the two searches have in common. Questions and claims are plain data."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple, Protocol

Question = Mapping[str, Any]
"""What a puzzle's `describe()` gives."""
Claim = Mapping[str, Any]
"""`infeasible`; or `lower` or `upper`, a bound on the best value; or `count` and `count_distinct`."""

POSITIONS_AT_A_TIME = 1_000_000  # compiled code returns this often, so that Ctrl-C is heard


class UnsupportedError(Exception):
    """The second program cannot take this question. The text says why."""


class Finding(NamedTuple):
    """What one part of a search met. Unless it counts, it stops at an answer that refutes the claim."""

    positions: int
    count: int  # type: ignore[assignment]
    count_distinct: int
    answer: dict[str, Any] | None


class Search(Protocol):
    parts: int
    plan: str  # two searches of one question and claim have the same parts if they have the same plan

    def run(self, part: int) -> Finding: ...


def refuse_others(kind: str, given: Collection[str], known: Collection[str]) -> None:
    """To pass over a rule would be to answer another question."""
    if unknown := sorted(set(given) - set(known)):
        raise UnsupportedError(f"it does not know the {kind} {', '.join(f'`{name}`' for name in unknown)}")


def beats(value: int, claim: Claim) -> bool:
    """Does an answer of this value lie beyond the claimed bound? Any answer does, if there is no bound."""
    if "lower" in claim:
        return bool(value < claim["lower"])
    return "upper" not in claim or bool(value > claim["upper"])
