"""What the walk and the beam of one run share: its problem, its limits, and the way to its scoreboard."""

import math
from collections.abc import Iterable, Iterator

from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.packing.symmetry import Symmetry
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.cover_search import tuning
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
from gridproof.pipeline.results.evidence import Evidence

ENGINE = "search"


def exhaustive(positions: int) -> Evidence:
    return Evidence("exhaustive", ENGINE, details={"method": "cover", "positions": positions})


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

    @property
    def answers_wanted(self) -> int:
        """From one step of a walk."""
        most = tuning.MOST_ANSWERS_PER_STEP
        return most if self.sense else min(most, self.answers_lacking)

    def offer(self, problem: Problem, best_first: Iterable[Found]) -> Iterator[None]:
        for found in best_first:
            if not self._would_keep(found.score):
                return
            yield from self.offer_images(problem.placements(found.plays), self.hold.group, found.score)

    def offer_images(self, pieces: list[Placement], group: list[Symmetry], score: int = 0) -> Iterator[None]:
        """A layout stands for its images too, which a walk never meets. Verifying one is a step's work."""
        offered = set()
        for symmetry in group:
            if not self._would_keep(score):
                return
            if (image := frozenset(map(symmetry, pieces))) not in offered:
                offered.add(image)
                self.scoreboard.offer(self.puzzle.answer_of(image), ENGINE)
                if self.positions_left > 0:  # or the run would end here, before its search is saved
                    yield

    def count_at_least(self, count: int) -> None:
        self.scoreboard.count_at_least(min(count, self.run.settings.stop_after or count), ENGINE)

    def note_division(self, fingerprint: str) -> None:
        division = {"scheme": "hashes", "fingerprint": fingerprint, "units": self.run.part.total}
        self.scoreboard.note("cover", division)

    def _would_keep(self, score: int) -> bool:
        return self.answers_lacking > 0 or ((goal := self.goal) is not None and score >= goal)
