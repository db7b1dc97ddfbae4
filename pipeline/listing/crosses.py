"""The complete positions of a seed, from the crosses search's enumeration."""

import hashlib
from collections.abc import Iterator
from contextlib import closing

import numpy as np

from gridproof.encodings.crosses.rules import answer_of
from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.engines.contract import Run, SavedSearch
from gridproof.pipeline.engines.crosses_search import load_kernels
from gridproof.pipeline.engines.crosses_search.context import Context
from gridproof.pipeline.engines.crosses_search.exhaustive import collect
from gridproof.pipeline.engines.crosses_search.frame import Frame
from gridproof.pipeline.engines.crosses_search.order import restore_order
from gridproof.pipeline.engines.crosses_search.plays import Plays
from gridproof.pipeline.engines.crosses_search.shapes import Shapes
from gridproof.pipeline.engines.threads import ThreadPool
from gridproof.pipeline.listing import UnfinishedError

__all__ = ["batches", "load_kernels"]

BYTES_PER_KEY = 120
OUT_OF_MEMORY = "the positions already listed outgrew memory_limit_mb, so the next could be a repeat"


def batches(run: Run, distinct: bool) -> Iterator[list[Answer]]:
    with closing(ThreadPool(1)) as pool:
        context = Context(run, pool)
        if context.puzzle.criterion.takes_any_answer:
            restore_order(context.puzzle, run.scoreboard)
            yield list(run.scoreboard.snapshot().answers)
            return
        lister = Lister(context, distinct)
        for _ in lister.steps():
            yield lister.hand_over()


class Lister:
    """It remembers what it has listed while it can, since the enumeration may have to begin again."""

    frame: Frame

    def __init__(self, context: Context, distinct: bool) -> None:
        self.context, self.puzzle, self.distinct = context, context.puzzle, distinct
        self.listed: set[bytes] = set()
        self.has_forgotten = False
        self.answers: list[Answer] = []

    def steps(self) -> Iterator[None]:
        if (yield from collect("list", self.puzzle.seed, self.context, self.start)) is None:
            raise UnfinishedError("a play outgrew size_limit or memory_limit_mb, and might never end")

    def start(self, frame: Frame) -> "Lister":
        if self.has_forgotten:
            raise UnfinishedError(OUT_OF_MEMORY)
        self.frame = frame
        return self

    def take(self, plays: Plays) -> None:
        shapes, sense = Shapes.of(self.frame, plays), self.puzzle.criterion.sense
        sizes, is_wanted = plays.lengths + len(self.frame.seed), shapes.have(self.puzzle.symmetry)
        if (target := self.context.run.settings.target) is not None:
            is_wanted &= sense * sizes >= sense * target
        shape_keys = shapes.keys()
        for number in np.flatnonzero(is_wanted).tolist():
            moves = self.frame.cells(plays.moves(number))
            key = (
                shape_keys[number] if self.distinct else hashlib.sha256(repr(sorted(moves)).encode()).digest()
            )
            if self._is_new(key):
                self.answers.append(answer_of(moves) | ({"value": int(sizes[number])} if sense else {}))

    def hand_over(self) -> list[Answer]:
        answers, self.answers = self.answers, []
        return answers

    def save(self) -> SavedSearch:
        """A list is never resumed, so there is nothing to keep."""
        return {}

    def restore(self, saved: SavedSearch) -> None:
        pass

    def _is_new(self, key: bytes) -> bool:
        if key in self.listed:
            return False
        if len(self.listed) * BYTES_PER_KEY < self.context.memory:
            self.listed.add(key)
        elif self.distinct:
            raise UnfinishedError(OUT_OF_MEMORY)
        else:
            self.has_forgotten = True
        return True
