"""How a proof is to be checked, and the two ways in which that can fail."""

import os
from collections.abc import Callable
from typing import Literal, NamedTuple

CHECKER_VARIABLE = "GRIDPROOF_DRAT_CHECKER"


class ProofError(Exception):
    """A certificate that does not hold."""


class CannotCheckError(ProofError):
    """A certificate that may well hold, but that cannot be checked here."""


class Checking(NamedTuple):
    """The formula is always rebuilt and the digests compared. `proofs` says whether a checker then runs.

    With `once` it runs unless this machine has already checked the same proof against the same formula.
    """

    proofs: Literal["always", "once", "never"] = "always"
    checker: str | None = None
    progress: Callable[[str], None] = lambda _: None

    @property
    def outside_checker(self) -> str | None:
        return self.checker or os.environ.get(CHECKER_VARIABLE) or None
