"""A walk from layout to layout, each the best other one that a solver finds in a neighbourhood."""

import time
from collections.abc import Callable, Set
from dataclasses import dataclass
from importlib import import_module
from random import Random

from gridproof.encodings.model.constraints import ModelTooLargeError
from gridproof.encodings.model.encoding import Query
from gridproof.encodings.packing import Packing
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.neighbourhoods import tuning, zones
from gridproof.pipeline.engines.neighbourhoods.neighbourhood import Neighbourhood
from gridproof.pipeline.engines.neighbourhoods.zones import Layout
from gridproof.pipeline.engines.table import load_engine

# Each way to choose a zone, and whether the held pieces may then shift.
WAYS = [
    (zones.patch, False),
    (zones.two_patches, False),
    (zones.scattered, False),
    (zones.two_patches, True),
    (zones.scattered, True),
]

Judge = Callable[[Layout, str], int | None]
"""Takes a layout and the name of the solver that found it, and gives its value."""


@dataclass(eq=False)
class Method:
    """One solver with one way to choose a zone, and how well that has been doing."""

    solver: str
    choose: zones.Chooser
    may_shift: bool
    cells: float
    gains: float
    seconds: float = 1.0

    @property
    def hope(self) -> float:
        return self.gains / self.seconds

    def learn(self, gain: float, seconds: float) -> None:
        self.gains = tuning.MEMORY * self.gains + gain
        self.seconds = tuning.MEMORY * self.seconds + seconds


class Walk:
    """`layout` need not be an answer to `puzzle` while `value` is None. `record` is the best value met."""

    def __init__(self, run: Run, puzzle: Packing, judge: Judge, random: Random) -> None:
        self.run, self.puzzle, self.judge, self.random = run, puzzle, judge, random
        self.sense = puzzle.criterion.sense
        self.methods = [
            Method(solver, choose, may_shift, tuning.FIRST_CELLS, tuning.FIRST_HOPE)
            for solver in solvers_of(run)
            for choose, may_shift in WAYS
        ]
        self.layout: Layout = puzzle.given
        self.value: int | None = None
        self.record: int | None = None
        self._tries_since_gain = self._tries_since_record = 0

    def move_to(self, layout: Layout, value: int | None) -> None:
        if self.is_better(value, self.value):
            self._tries_since_gain = 0
        if self.is_better(value, self.record):
            self.record, self._tries_since_record = value, 0
        self.layout, self.value = layout, value

    def is_better(self, value: int | None, other: int | None) -> bool:
        return value is not None and (other is None or self.sense * value > self.sense * other)

    def step(self) -> bool:
        """Try one neighbourhood. False if that was the whole board, and there is nothing more to find."""
        [method] = self.random.choices(self.methods, [method.hope for method in self.methods])
        self._tries_since_gain += 1
        self._tries_since_record += 1
        layout, value, began = self.layout, self.value, time.process_time()
        board = self.puzzle.board
        is_whole = method.cells >= len(board)
        zone = board if is_whole else method.choose(self.puzzle, layout, round(method.cells), self.random)
        is_settled = self._try(
            Neighbourhood(self.puzzle, layout, zone, may_shift=method.may_shift), method.solver
        )
        has_gained = self.is_better(self.value, value)
        if not is_settled:
            method.cells = max(1, method.cells * tuning.SHRINKAGE)
        elif not has_gained:
            method.cells *= tuning.GROWTH
        merit = 1 if has_gained else tuning.MERIT_OF_A_MOVE if self.layout != layout else tuning.LEAST_MERIT
        method.learn(merit, time.process_time() - began)
        self.run.scoreboard.add_work("neighbourhoods", 1)
        is_first_answer = value is None and has_gained  # which the solver was not asked to improve
        return is_first_answer or not (is_whole and is_settled)

    def _try(self, neighbourhood: Neighbourhood, solver: str) -> bool:
        """Whether the solver got to the end of the neighbourhood in its time."""
        puzzle, memory = self.puzzle, self.run.settings.memory_limit_mb
        query = Query(self._goal(), known=() if self.value is None else (puzzle.answer_of(self.layout),))

        def take(true: Set[int]) -> int | None:
            layout = puzzle.placements_in(encoding.decode(true))
            self.move_to(layout, self.judge(layout, solver))
            return self.value

        seconds = tuning.FIRST_SECONDS * (1 + self._tries_since_record // tuning.PATIENCE)
        finding = import_module(f"gridproof.pipeline.engines.{solver}.finding")
        try:
            encoding = neighbourhood.encode(query, memory, is_linear=solver == "ilp")
            return bool(finding.improve(encoding, take, self.run, seconds))
        except ModelTooLargeError:
            return False

    def _goal(self) -> int | None:
        """Another layout of the same value is welcome, since it has other neighbours."""
        if self.value is None or self.record is None:
            return None
        if self._tries_since_gain % tuning.TRIES_BEFORE_DETOUR:
            return self.value
        return self.record - self.sense * round(tuning.DETOUR * abs(self.record))


def solvers_of(run: Run) -> list[str]:
    names = ("sat", "ilp") if run.settings.engine == "auto" else (run.settings.engine,)
    return [name for name in names if not load_engine(name, run.puzzle).refusal(run.puzzle, run.settings)]
