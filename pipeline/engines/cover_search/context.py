"""What the walk and the beam of one run share: its problem, its limits, and the way to its scoreboard."""

import math
from collections.abc import Iterable

from gridproof.encodings.packing import Packing
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.cover_search.moves import plain_moves
from gridproof.pipeline.engines.cover_search.problem import Problem
from gridproof.pipeline.engines.cover_search.shortcuts import (
    Hold,
    choose_hold,
    held,
    order_like_sets,
    order_namesakes,
)
from gridproof.pipeline.engines.cover_search.symmetric import folded
from gridproof.pipeline.engines.cover_search.walk import Found
from gridproof.pipeline.engines.threads import ThreadPool

ENGINE = "search"


class Context:
    def __init__(self, run: Run, puzzle: Packing, pool: ThreadPool) -> None:
        self.run, self.puzzle, self.pool, self.scoreboard = run, puzzle, pool, run.scoreboard
        self.sense = puzzle.criterion.sense
        self.positions = 0
        self.plain = plain_moves(puzzle)
        self.moves = folded(self.plain)
        self.hold = Hold(None, puzzle.symmetries.motions[:1])
        if run.settings.symmetry_breaking and run.settings.answers_kept > 1:
            self.hold = choose_hold(self.moves)
        elif run.settings.symmetry_breaking:  # one answer is enough, so it need not be offered in every order
            self.moves = order_namesakes(self.moves)
            self.hold = choose_hold(self.moves)
            self.moves = order_like_sets(self.moves, self.hold)

    @property
    def positions_left(self) -> float:
        return (self.run.settings.max_positions or math.inf) - self.positions

    @property
    def goal(self) -> int | None:
        """As the kernels see it, for whom more is better."""
        goal = self.scoreboard.snapshot().goal
        return None if goal is None else self.sense * goal

    @property
    def answers_lacking(self) -> int:
        return self.run.settings.answers_kept - len(self.scoreboard.snapshot().answers)

    @property
    def wants_answers(self) -> bool:
        return bool(self.sense or self.answers_lacking)

    def held_problem(self) -> Problem:
        return Problem(held(self.moves, self.hold))

    def add_positions(self, positions: int) -> None:
        self.positions += positions
        self.scoreboard.add_positions(positions)

    def offer(self, problem: Problem, best_first: Iterable[Found]) -> None:
        """Each stands for its images too, which the walk never meets."""
        for found in best_first:
            pieces = problem.placements(found.plays)
            for motion in self.hold.group:
                if not self._would_keep(found.score):
                    return
                self.scoreboard.offer(self.puzzle.answer_of(map(motion, pieces)), ENGINE)

    def _would_keep(self, score: int) -> bool:
        return self.answers_lacking > 0 or ((goal := self.goal) is not None and score >= goal)
