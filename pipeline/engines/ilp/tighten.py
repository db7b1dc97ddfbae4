"""Optimise, report each incumbent and dual bound, and widen the horizon while plays escape it."""

import math
from collections.abc import Generator, Iterator

from gridproof.encodings.model.constraints import ModelTooLargeError, Total
from gridproof.encodings.model.ilp import Ilp
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.ilp.backends import BACKENDS, Job
from gridproof.pipeline.engines.incremental import IncrementalModel, SizeLimitError
from gridproof.pipeline.results.evidence import Evidence

FIRST_EFFORT = 3.0
TOLERANCE = 1e-3
CLAIM = Evidence("solver-claim", "ilp")


class Attempt:
    """Listens to one call of the solver."""

    def __init__(self, incremental: IncrementalModel, proves_bounds: bool) -> None:
        self.incremental, self.proves_bounds = incremental, proves_bounds
        self.solutions: list[set[int]] = []
        self._own_goal = incremental.goal
        self._refuted: int | None = None

    def found(self, true: set[int]) -> None:
        if true not in self.solutions:
            self.solutions.append(true)
            self.incremental.take(true)
            self._own_goal = self.incremental.run.scoreboard.snapshot().goal

    def bounded(self, least_objective: float) -> None:
        sense, goal = self.incremental.encoding.sense, self.incremental.goal
        if not self.proves_bounds or goal is None or not math.isfinite(least_objective):
            return
        # The program holds no answer short of its goal, so its bound says nothing about those.
        beyond = max(sense * goal, math.floor(TOLERANCE - least_objective) + 1)
        if self._refuted is None or beyond < self._refuted:
            self._refuted = beyond
            self.incremental.run.scoreboard.exhaust(sense * beyond, CLAIM)

    def wants_more(self) -> bool:
        """False once another engine has moved the goal: the program is then better stated anew."""
        snapshot = self.incremental.run.scoreboard.snapshot()
        return not snapshot.done and snapshot.goal == self._own_goal


class Tightener:
    def __init__(self, run: Run) -> None:
        self.run, self.incremental = run, IncrementalModel(run, "ilp", is_linear=True)
        self.effort = FIRST_EFFORT

    def runs_dry(self) -> Generator[None, None, bool]:
        """Report solutions until there is none left (True), or until it is time for a new model (False)."""
        program = Ilp(self.incremental.encoding.model)
        while self.run.clock.remaining > 0:
            program.update()
            if self._is_infeasible(program):
                return True
            yield
            if not self.incremental.follow():
                break
        return False

    def _is_infeasible(self, program: Ilp) -> bool:
        if self.incremental.is_whole:
            return self._solve(program, self._objective(), math.inf)[0]
        # A bound within the horizon is no bound on the infinite grid, so only infeasibility counts here.
        escapes = self.incremental.encoding.escapes
        program.fix(escapes, False)
        has_no_answer, has_answer = self._solve(program, self._objective(), self.effort)
        if has_answer:
            return False
        program.fix(escapes, True)
        has_no_escape, has_escape = self._solve(program, Total([]), self.effort)
        if not has_escape:
            self.effort *= 2
        return has_no_answer and has_no_escape

    def _objective(self) -> Total:
        """The first answer comes sooner from a program that leaves the score out."""
        return Total([]) if self.incremental.goal is None else self.incremental.encoding.score

    def _solve(self, program: Ilp, objective: Total, effort: float) -> tuple[bool, bool]:
        """Whether the program is infeasible, and whether a solution was found."""
        program.optimise(objective, self.incremental.encoding.sense)
        attempt = Attempt(self.incremental, proves_bounds=self.incremental.is_whole)
        is_infeasible = BACKENDS[self.run.settings.ilp_solver](Job(program, attempt, self.run, effort))
        return is_infeasible, bool(attempt.solutions)


def tighten(run: Run) -> Iterator[None]:
    tightener = Tightener(run)
    incremental = tightener.incremental
    try:
        while run.clock.remaining > 0 and incremental.restate():
            if (yield from tightener.runs_dry()):
                incremental.conclude(CLAIM)
                return
    except (ModelTooLargeError, SizeLimitError) as error:
        incremental.note_stop(error)
