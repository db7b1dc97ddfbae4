"""What an engine is, and what it may tell the loop.

An engine is a module with three names:

    BLOCKING: bool
    def refusal(puzzle, settings) -> str | None     why it cannot take this instance, in words
    def steps(run) -> Iterator[None]                the work; it ends when the engine has no more to try

A search has a fourth, which calls each kernel that the run will need on no work:

    def load_kernels(puzzle, settings) -> None

Where that would have to compile, the loop runs it in a child process, and lets other engines work meanwhile.

The loop calls `next` until the question is settled or the time is up, then closes the generator. A step
takes well under a second. An engine that cannot promise that sets `BLOCKING`, and the loop runs it in a
child process that it can pause and kill.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from gridproof.encodings.puzzle import Answer, Puzzle
from gridproof.pipeline.engines.clock import Clock
from gridproof.pipeline.engines.memory import search_bytes
from gridproof.pipeline.engines.threads import usable_threads
from gridproof.pipeline.results.evidence import Evidence
from gridproof.pipeline.settings import Settings

SavedSearch = dict[str, Any]
"""How far a search or a sample has got: JSON's kinds of value, with NumPy arrays anywhere among them."""


class Snapshot(NamedTuple):
    """The shared state at one moment."""

    best: int | None  # the value of the best answer
    bound: int | None  # no answer is better than this
    goal: int | None  # what a new answer must reach to be kept; None while any answer would be
    answers: tuple[Answer, ...]  # the kept answers, best first
    done: bool


class Scoreboard(Protocol):
    """An answer *reaches* a goal when its value is at least that good. Every answer reaches None."""

    def snapshot(self) -> Snapshot: ...

    def offer(self, answer: Answer, engine: str) -> int | None:
        """Verify an answer, keep it if it is among the best, and return its value."""

    def refute(self, goal: int | None, evidence: Evidence, *, certifying: bool = False) -> None:
        """No answer reaches `goal`. With `certifying`, the run waits for the engine's next claim."""

    def exhaust(self, goal: int | None, evidence: Evidence, *, certifying: bool = False) -> None:
        """Every answer that reaches `goal` has been offered."""

    def count_at_least(self, count: int, engine: str) -> None:
        """An unfinished count has met this many different answers."""

    def finish_count(
        self, count: int, distinct: int | None, evidence: Evidence, *, certifying: bool = False
    ) -> None: ...

    def add_positions(self, positions: int) -> None: ...

    def add_work(self, unit: str, amount: int) -> None:
        """A solver's own measure, such as `conflicts`, for the progress line."""

    def note(self, key: str, value: Any) -> None:
        """Set a further field of the result, such as `layers`, `estimate` or `reason`."""

    def save_search(self, search: str, describe: Callable[[], SavedSearch]) -> None:
        """Call this after each step, once its answers have been offered. Not for a `BLOCKING` engine.

        `describe` is called at once or not at all, as its cost allows. What it gives must not change
        afterwards, since it is written to disk later.
        """

    def saved_search(self, search: str) -> SavedSearch | None:
        """Where an earlier run with the same puzzle, part and settings left this search."""


class Part(NamedTuple):
    """One of several jobs that share an instance.

    An engine lists all its units of work (prefixes, cubes) in an order that depends on the instance alone,
    takes `units[number::total]`, and notes `cover` as `{"scheme", "fingerprint", "units"}`, where the
    fingerprint is a digest of the whole list. Its bounds and counts then speak of this part only. Its
    `distinct` must add up over the parts; where it cannot, the engine notes `shape_keys`, a list of strings
    whose union over the parts has that size.
    """

    number: int = 0
    total: int = 1


@dataclass(frozen=True)
class Run:
    """`folder` takes certificates."""

    puzzle: Puzzle
    settings: Settings
    scoreboard: Scoreboard
    clock: Clock
    folder: Path
    part: Part = field(default_factory=Part)
    is_restricted: bool = False

    @property
    def threads(self) -> int:
        return usable_threads(self.settings)

    @property
    def search_memory(self) -> int:
        """The bytes that a search may give to its tables."""
        return search_bytes(self.settings)

    def restricted_to(self, puzzle: Puzzle) -> "Run":
        """A run on a narrower puzzle, whose answers count here and whose proofs do not."""
        return replace(self, puzzle=puzzle, scoreboard=AnswersOnly(self.scoreboard), is_restricted=True)


class AnswersOnly:
    """Passes answers on, and drops every claim that holds only under a restriction."""

    def __init__(self, scoreboard: Scoreboard) -> None:
        self.snapshot = scoreboard.snapshot
        self.offer = scoreboard.offer
        self.add_positions = scoreboard.add_positions
        self.add_work = scoreboard.add_work

    def refute(self, goal: int | None, evidence: Evidence, *, certifying: bool = False) -> None:
        pass

    def exhaust(self, goal: int | None, evidence: Evidence, *, certifying: bool = False) -> None:
        pass

    def count_at_least(self, count: int, engine: str) -> None:
        pass

    def finish_count(
        self, count: int, distinct: int | None, evidence: Evidence, *, certifying: bool = False
    ) -> None:
        pass

    def note(self, key: str, value: Any) -> None:
        pass

    def save_search(self, search: str, describe: Callable[[], SavedSearch]) -> None:
        pass

    def saved_search(self, search: str) -> SavedSearch | None:
        return None
