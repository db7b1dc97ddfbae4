"""The most and the fewest crosses."""

from functools import partial

import numpy as np

from gridproof.encodings.crosses.rules import answer_of
from gridproof.pipeline.engines.contract import SavedSearch
from gridproof.pipeline.engines.crosses_search.anneal import anneal
from gridproof.pipeline.engines.crosses_search.context import ENGINE, EXHAUSTIVE, Context, Work
from gridproof.pipeline.engines.crosses_search.exhaustive import collect
from gridproof.pipeline.engines.crosses_search.frame import Frame
from gridproof.pipeline.engines.crosses_search.islands import survey_islands
from gridproof.pipeline.engines.crosses_search.plays import Plays
from gridproof.pipeline.engines.crosses_search.shapes import Shapes


class Podium:
    """Offers the plays that are good enough to be kept."""

    def __init__(self, context: Context, frame: Frame) -> None:
        self.frame, self.scoreboard = frame, context.run.scoreboard
        self.sense, self.symmetry = context.puzzle.criterion.sense, context.puzzle.symmetry

    def take(self, plays: Plays) -> None:
        scores = self.sense * (plays.lengths + len(self.frame.seed))
        numbers = np.argsort(-scores, kind="stable")
        if self.symmetry != "none":
            numbers = numbers[Shapes.of(self.frame, plays).have(self.symmetry)[numbers]]
        for number in numbers:
            goal = self.scoreboard.snapshot().goal
            if goal is not None and scores[number] < self.sense * goal:
                return
            self.scoreboard.offer(answer_of(self.frame.cells(plays.moves(number))), ENGINE)

    def save(self) -> SavedSearch:
        """Nothing: the answers are in the checkpoint."""
        return {}

    def restore(self, saved: SavedSearch) -> None:
        pass


def guess_best(context: Context) -> Work[None]:
    def search(frame: Frame) -> Work[None]:
        podium = Podium(context, frame)
        for plays in anneal(frame, context):
            podium.take(plays)
            yield

    return context.framed(context.puzzle.seed, search)


def prove_best(context: Context) -> Work[None]:
    scoreboard = context.run.scoreboard
    if context.may_split_seed and (islands := (yield from survey_islands(context))):
        for moves in islands.best:
            scoreboard.offer(answer_of(moves), ENGINE)
    elif (yield from collect("best", context.puzzle.seed, context, partial(Podium, context))) is None:
        return
    scoreboard.exhaust(scoreboard.snapshot().goal, EXHAUSTIVE)
