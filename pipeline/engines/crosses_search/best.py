"""The most and the fewest crosses."""

from functools import partial

import numpy as np

from gridproof.encodings.crosses import answer_of
from gridproof.encodings.puzzle import sense
from gridproof.pipeline.engines.crosses_search.anneal import anneal
from gridproof.pipeline.engines.crosses_search.crew import ENGINE, EXHAUSTIVE, Crew, Work
from gridproof.pipeline.engines.crosses_search.exhaustive import collect
from gridproof.pipeline.engines.crosses_search.frame import Frame
from gridproof.pipeline.engines.crosses_search.islands import survey_islands
from gridproof.pipeline.engines.crosses_search.plays import Plays
from gridproof.pipeline.engines.crosses_search.shapes import Shapes


class Podium:
    """Offers the plays that are good enough to be kept."""

    def __init__(self, crew: Crew, frame: Frame) -> None:
        self.frame, self.scoreboard = frame, crew.run.scoreboard
        self.sense, self.symmetry = sense(crew.puzzle), crew.puzzle.symmetry

    def take(self, plays: Plays) -> None:
        scores = self.sense * (plays.lengths + len(self.frame.seed))
        numbers = np.argsort(-scores, kind="stable")
        if self.symmetry != "none":
            numbers = numbers[Shapes.of(self.frame, plays).have(self.symmetry)[numbers]]
        for number in numbers:
            goal = self.scoreboard.standing().goal
            if goal is not None and scores[number] < self.sense * goal:
                return
            self.scoreboard.offer(answer_of(self.frame.cells(plays.moves(number))), ENGINE)


def guess_best(crew: Crew) -> Work[None]:
    def search(frame: Frame) -> Work[None]:
        podium = Podium(crew, frame)
        for plays in anneal(frame, crew):
            podium.take(plays)
            yield

    return crew.framed(crew.puzzle.seed, search)


def prove_best(crew: Crew) -> Work[None]:
    scoreboard = crew.run.scoreboard
    if crew.may_split_seed and (islands := (yield from survey_islands(crew))):
        for moves in islands.best:
            scoreboard.offer(answer_of(moves), ENGINE)
    elif (yield from collect(crew.puzzle.seed, crew, partial(Podium, crew))) is None:
        return
    scoreboard.exhaust(scoreboard.standing().goal, EXHAUSTIVE)
