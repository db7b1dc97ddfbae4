"""What the verifier says about an answer."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from gridproof.pipeline.verify.geometry import Point

MOST_ERRORS = 40


class Mistake(NamedTuple):
    """`text` reads `rule: what is wrong, and on which cells`."""

    text: str
    cells: Collection[Point] = ()


class Judgement(NamedTuple):
    valid: bool
    value: int | None
    errors: list[str]


class Verdict(Judgement):
    """Unpacks and compares as `valid, value, errors`. Only a valid answer has a value.

    `cells` has the cells of each error. A valid layout also has `free_region`, and in `terms` each term that
    a score of its puzzle could use. If it has twins, it has `r` and each pair's distance.
    """

    cells: Sequence[frozenset[Point]] = ()
    terms: Mapping[str, int] | None = None
    distances: Mapping[str, int] | None = None
    free_region: int | None = None

    @property
    def r(self) -> int | None:
        return self.terms.get("r") if self.terms else None

    @staticmethod
    def accepted(value: int | None) -> "Verdict":
        return Verdict(True, value, [])

    @staticmethod
    def rejected(errors: Iterable[Mistake | str]) -> "Verdict":
        mistakes = [Mistake(error) if isinstance(error, str) else error for error in errors]
        if len(mistakes) > MOST_ERRORS:
            mistakes[MOST_ERRORS:] = [Mistake(f"and {len(mistakes) - MOST_ERRORS} more errors")]
        verdict = Verdict(False, None, [mistake.text for mistake in mistakes])
        verdict.cells = [frozenset(mistake.cells) for mistake in mistakes]
        return verdict
