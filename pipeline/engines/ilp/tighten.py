"""Optimise, report each incumbent and dual bound, and widen the horizon while plays escape it."""

import math
import time
from collections.abc import Generator, Iterator

from gridproof.encodings.model.constraints import ModelTooLargeError, Total
from gridproof.encodings.model.ilp import Ilp
from gridproof.pipeline.engines.contract import Run, Snapshot
from gridproof.pipeline.engines.ilp import tuning
from gridproof.pipeline.engines.ilp.backends import BACKENDS, Job, Outcome
from gridproof.pipeline.engines.incremental import IncrementalModel, SizeLimitError
from gridproof.pipeline.results.evidence import Evidence

TOLERANCE = 1e-3
CLAIM = Evidence("solver-claim", "ilp")


class Attempt:
    """Listens to one call of the solver."""

    def __init__(self, incremental: IncrementalModel, patience: float) -> None:
        self.incremental = incremental
        self.gave_way = False
        self._patient_until = time.process_time() + patience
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
        if not self.incremental.is_whole or goal is None or not math.isfinite(least_objective):
            return
        # The program holds no answer short of its goal, so its bound says nothing about those.
        beyond = max(sense * goal, math.floor(TOLERANCE - least_objective) + 1)
        if self._refuted is None or beyond < self._refuted:
            self._refuted = beyond
            self.incremental.run.scoreboard.exhaust(sense * beyond, CLAIM)

    def wants_more(self) -> bool:
        """Another engine's goal prunes more, but it takes a new call, which begins from nothing."""
        snapshot = self.incremental.run.scoreboard.snapshot()
        if snapshot.goal != self._own_goal:
            self.gave_way = self._is_far_behind(snapshot)
        return not snapshot.done and not self.gave_way

    def _is_far_behind(self, snapshot: Snapshot) -> bool:
        if self._own_goal is None or snapshot.goal is None or snapshot.bound is None:
            return True
        has_halved_the_gap = abs(snapshot.goal - self._own_goal) > abs(snapshot.bound - snapshot.goal)
        return has_halved_the_gap and time.process_time() >= self._patient_until


class Tightener:
    def __init__(self, run: Run) -> None:
        self.run, self.incremental = run, IncrementalModel(run, "ilp", is_linear=True)
        self.effort, self.patience = tuning.FIRST_EFFORT, tuning.FIRST_PATIENCE

    def runs_dry(self) -> Generator[None, None, bool]:
        """Report solutions until there is none left (True), or until it is time for a new model (False)."""
        program = Ilp(self.incremental.encoding.model)
        while self.run.clock.remaining > 0:
            program.update(left_out=self.incremental.encoding.demands if self._cuts_off() else ())
            if self._is_infeasible(program):
                return True
            yield
            if not self.incremental.follow():
                break
        return False

    def _cuts_off(self) -> bool:
        """Whether the goal is a cutoff. As a row, parallel to the objective, it slows HiGHS several times."""
        incremental = self.incremental
        is_plain = incremental.is_whole and not incremental.wants_several and self._objective().rungs
        return bool(is_plain) and self.run.settings.ilp_solver == "highs"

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
        attempt = Attempt(self.incremental, self.patience)
        job = Job(program, self.run, attempt.found, attempt.bounded, attempt.wants_more, effort)
        if self._cuts_off() and (goal := self.incremental.goal) is not None:
            job = job._replace(cutoff=0.5 - self.incremental.encoding.sense * goal)
        outcome = BACKENDS[self.run.settings.ilp_solver](job)
        if attempt.gave_way:
            self.patience *= tuning.PATIENCE_GROWTH
        return outcome == Outcome.INFEASIBLE, bool(attempt.solutions)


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
