"""How a proof is to be checked, and the two ways in which that can fail."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

CHECKER_VARIABLE = "GRIDPROOF_DRAT_CHECKER"
SECONDS_BETWEEN_REPORTS = 20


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

    @contextmanager
    def reporting(self, task: str) -> Iterator[None]:
        """A checker cannot say how far it has come, so this says only that it is still at work."""
        has_ended, start = threading.Event(), time.monotonic()

        def report() -> None:
            while not has_ended.wait(SECONDS_BETWEEN_REPORTS):
                self.progress(f"Still checking, after {time.monotonic() - start:.0f} s.")

        self.progress(task)
        threading.Thread(target=report, daemon=True).start()
        try:
            yield
        finally:
            has_ended.set()
