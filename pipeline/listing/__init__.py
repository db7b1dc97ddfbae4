"""Every answer of an instance, one after another. docs/counting.md describes it for users.

Each puzzle that can be listed has a module here with two functions:

    def load_kernels(puzzle, settings) -> None
    def batches(run, distinct) -> Iterator[list[Answer]]    short steps, of which some may find nothing
"""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.engines.clock import Clock
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.errors import EngineError, GridproofError, InputError
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.loop.shared_ledger import SharedLedger
from gridproof.pipeline.puzzles import PUZZLES, load
from gridproof.pipeline.verify import check

# Verifying an answer takes far longer than finding it.
VERIFIED_ONE_IN = 100


class UnfinishedError(GridproofError):
    """A limit ended a list that may have more answers."""


def all_answers(
    instance: Instance, *, distinct: bool, on_pause: Callable[[], None] = lambda: None
) -> Iterator[Answer]:
    """`on_pause` is called before each step of the search. Bad input is refused at once."""
    if (lister := PUZZLES[instance.puzzle.kind].lister) is None:
        raise InputError(f"instance {instance.name}: `puzzle: {instance.puzzle.kind}` cannot be listed")
    return _verified(instance, _within_limits(instance, lister, distinct, on_pause))


def _within_limits(
    instance: Instance, lister: str, distinct: bool, on_pause: Callable[[], None]
) -> Iterator[Answer]:
    """The clock stands while the caller has an answer, so that a slow reader loses nothing."""
    if instance.puzzle.obstacle():
        return
    # One thread, so that the order is the same every time.
    settings = replace(instance.settings, engine="search", search_mode="exhaustive", threads=1, parts=1)
    clock = Clock(math.inf)
    ledger, module = SharedLedger(instance, clock), load(lister)
    module.load_kernels(instance.puzzle, settings)
    seconds_left, resumed = settings.time_limit, time.monotonic()
    with closing(module.batches(Run(instance.puzzle, settings, ledger, clock, Path()), distinct)) as batches:
        for batch in batches:
            seconds_left -= time.monotonic() - resumed
            yield from batch
            on_pause()
            if ledger.positions >= (settings.max_positions or math.inf):
                raise UnfinishedError(f"the search used its max_positions ({settings.max_positions:,})")
            if seconds_left <= 0 and not settings.max_positions:
                raise UnfinishedError(f"the search used its time_limit ({settings.time_limit:g} s)")
            resumed = time.monotonic()


def _verified(instance: Instance, answers: Iterator[Answer]) -> Iterator[Answer]:
    question = instance.puzzle.describe()
    for number, answer in enumerate(answers):
        if number < VERIFIED_ONE_IN or number % VERIFIED_ONE_IN == 0:
            verdict = check(question, answer)
            if not verdict.valid or answer.get("value", verdict.value) != verdict.value:
                fault = verdict.errors[0] if verdict.errors else f"its value is {verdict.value}"
                raise EngineError(f"the search gave an answer that the verifier rejects: {fault}")
        yield answer
