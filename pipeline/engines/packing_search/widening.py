"""Beam passes, ever wider, in search of better layouts."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.packing_search import tuning
from gridproof.pipeline.engines.packing_search.beam import Beam, Pass, Plan
from gridproof.pipeline.engines.packing_search.strategies import Strategy, strategies_for
from gridproof.pipeline.engines.packing_search.weights import Network, Weights


@dataclass
class Attempts:
    """The passes made for one strategy. `boldness` multiplies its rewards."""

    weights: Weights
    width: int
    positions: int = 0
    boldness: float = 1.0
    last: Pass | None = None


class Widening:
    def __init__(self, run: Run, beam: Beam, network: Network | None, widest: int) -> None:
        self.run, self.beam, self.network, self.widest = run, beam, network, widest
        self.problem = beam.problem
        self.attempts: dict[Strategy, Attempts] = {}
        self._seconds_per_width = self._positions_per_width = 0.0

    def steps(self) -> Iterator[None]:
        settings = self.run.settings
        for _ in range(settings.max_passes) if settings.max_passes else itertools.count():
            strategies = strategies_for(
                self.problem, self.run.scoreboard.snapshot(), settings.target, settings.scan_order
            )
            self.attempts = {
                strategy: self.attempts.get(strategy) or self._first_attempts(strategy)
                for strategy in strategies
            }
            strategy = min(strategies, key=lambda strategy: self.attempts[strategy].positions)
            yield from self._attempt(strategy, self.attempts[strategy])
            if not any(attempts.positions for attempts in self.attempts.values()):
                return  # not one piece can be added to the start
            yield

    def _first_attempts(self, strategy: Strategy) -> Attempts:
        """A new goal is no easier than the old ones, so it skips the widths at which they have failed."""
        narrowest = min((attempts.width for attempts in self.attempts.values()), default=0) // 2
        width = self.run.settings.beam_width or max(
            2, int(tuning.FIRST_BEAM_WIDTH / self.problem.position_cost), narrowest
        )
        spent = min((attempts.positions for attempts in self.attempts.values()), default=0)
        return Attempts(Weights(self.problem, None if strategy.learns_afresh else self.network), width, spent)

    def _attempt(self, strategy: Strategy, attempts: Attempts) -> Iterator[None]:
        problem, beam, clock = self.problem, self.beam, self.run.clock
        problem.set_scan_order(strategy.order)
        problem.set_goal(strategy.goal)
        attempts.weights.reward({feature: attempts.boldness * reward for feature, reward in strategy.rewards})
        positions, seconds = beam.counter.positions, clock.elapsed
        if attempts.last is not None:
            yield from beam.refit(attempts.weights, attempts.last)
        width = self._affordable(attempts.width)
        plan = Plan(width, examples=_examples_for(width, attempts.weights))
        outcome = yield from beam.sweep(attempts.weights, plan)
        self._note_pass(strategy, width, outcome)
        is_complete = self._offer(outcome)

        attempts.last = replace(outcome, deepest=outcome.deepest[:0].copy())
        attempts.positions += beam.counter.positions - positions
        # A last layer that is still crowded could have paid for more reward, and an empty one for less.
        if is_complete and 4 * len(outcome.deepest) > width:
            attempts.boldness = min(attempts.boldness * 1.4, 8.0)
        elif not is_complete:
            attempts.boldness = max(attempts.boldness / 1.2, 1.0)
        attempts.width = 2 * width if outcome.was_cut else width
        self._seconds_per_width = (clock.elapsed - seconds) / width
        self._positions_per_width = (beam.counter.positions - positions) / width

    def _note_pass(self, strategy: Strategy, width: int, outcome: Pass) -> None:
        if width >= tuning.NARROWEST_NOTED:
            entry = {
                "scan_order": strategy.order,
                "goal": strategy.goal,
                "width": width,
                "random_seed": self.run.settings.random_seed,
                "pieces": int(outcome.deepest["depth"][0]),
            }
            self.run.scoreboard.note("passes", [entry])

    def _affordable(self, width: int) -> int:
        """A pass that is cut short finds nothing, so the last one is made to fit."""
        if self.run.settings.beam_width:
            return self.widest
        by_clock = self.run.clock.remaining / self._seconds_per_width if self._seconds_per_width else math.inf
        by_work = (
            self.beam.counter.remaining / self._positions_per_width if self._positions_per_width else math.inf
        )
        fitting = min(width, 0.85 * by_clock, 0.85 * by_work)
        return int(min(self.widest, max(fitting, width / 4, 1)))

    def _offer(self, outcome: Pass) -> bool:
        """Returns whether the pass placed every piece."""
        is_complete = bool(outcome.deepest["depth"][0] == self.problem.rules["pieces"])
        if is_complete or self.problem.puzzle.criterion.leaves_pieces_out:
            scoreboard, layouts = self.run.scoreboard, outcome.deepest
            wanted = max(self.run.settings.keep, self.run.settings.stop_after or 1)
            # In the last layer a plain score is the objective's reward alone; without one, r breaks the tie.
            for index in np.lexsort((layouts["r"], -layouts["plain_score"]))[:wanted]:
                if not scoreboard.snapshot().done:
                    scoreboard.offer(self.problem.answer_of(layouts[index]), "search")
        return is_complete


def _examples_for(width: int, weights: Weights) -> int:
    """A refit does not improve on the network, and a small one only adds noise."""
    return (
        0
        if weights.rating["uses_network"] or width < tuning.FEWEST_EXAMPLES
        else min(width, tuning.MOST_EXAMPLES)
    )
