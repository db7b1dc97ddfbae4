"""What each objective asks of the beam: the goals to try, and the rewards on the way."""

import math
from typing import NamedTuple

from gridproof.encodings.packing import Packing
from gridproof.encodings.packing.counting import cells_needed
from gridproof.encodings.packing.objectives import FREE_REGION, R
from gridproof.encodings.puzzle import Criterion
from gridproof.pipeline.engines.contract import Snapshot
from gridproof.pipeline.engines.packing_search import tuning
from gridproof.pipeline.engines.packing_search.kernels import rating as feature
from gridproof.pipeline.engines.packing_search.problem import Problem

SPAN_OF_12X12 = 21

Rewards = tuple[tuple[int, float], ...]  # so much for each unit of a feature


class Strategy(NamedTuple):
    """Each has its own width and fitted weights, since a fit under one limit misleads under another."""

    goal: int | None
    order: str
    rewards: Rewards = ()
    learns_afresh: bool = False  # with the linear rating, even where the network applies


def is_roomy(puzzle: Packing) -> bool:
    return cells_needed(puzzle) < tuning.ROOMY_BELOW * len(puzzle.board)


def wants_large_r(puzzle: Packing) -> bool:
    return puzzle.criterion.maximises(R) or bool(puzzle.r_at_least and not puzzle.criterion.minimises(R))


def strategies_for(
    problem: Problem, snapshot: Snapshot, target: int | None, scan_order: str
) -> list[Strategy]:
    puzzle = problem.puzzle
    if scan_order != "auto":
        orders = [scan_order]
    elif wants_large_r(puzzle) or puzzle.symmetry == "central":
        orders = ["diagonals", "corners"]
    elif puzzle.criterion.maximises(FREE_REGION):
        orders = ["diagonals", "halves"]
    else:
        wants_near_twins = puzzle.criterion.minimises(R) or puzzle.r_at_most is not None
        orders = ["halves", "around"] if wants_near_twins else ["halves"]
    rewards = _rewards(problem)
    strategies = [
        Strategy(goal, order, rewards)
        for goal in _goals(puzzle.criterion, snapshot, target)
        for order in orders
    ]
    if wants_large_r(puzzle):
        # The network never learnt what leads to a large r, and it overlooks layouts that a fresh fit finds.
        strategies[0] = strategies[0]._replace(learns_afresh=True)
    return strategies


def _rewards(problem: Problem) -> Rewards:
    puzzle = problem.puzzle
    rewards: Rewards = ()
    if puzzle.criterion.maximises(FREE_REGION):
        # On a roomy board the region is what is left at the end; on a tight one it is set aside on the way.
        tight = (feature.REGION_BOUND, 2.0), (feature.DEAD_REGION, 0.4)
        rewards = ((feature.REGION_BOUND, 0.8),) if is_roomy(puzzle) else tight
    elif puzzle.criterion.leaves_pieces_out:
        rewards = ((feature.LOST, -3.0),)
    if wants_large_r(puzzle):
        span = max(1, problem.bitboards.width + problem.bitboards.height - 3)
        reward = tuning.R_REWARD * (SPAN_OF_12X12 / span) ** 2
        rewards += (feature.R, reward), (feature.PROMISE, reward)
    return rewards


def _goals(criterion: Criterion, snapshot: Snapshot, target: int | None) -> list[int | None]:
    goal = snapshot.goal
    if goal is None or criterion.maximises(R) or criterion.maximises(FREE_REGION):
        # A reward leads there. A goal would prune little, and each new one would start from a narrow beam.
        return [None]
    if not criterion.minimises(R):
        return [goal if target is None else max(goal, target), goal]
    if target is not None:
        return [min(goal, max(target, snapshot.bound or 0))]
    # The next step down, and the middle of the open range on a logarithmic scale. A tight limit prunes so
    # much that it often succeeds as soon as a loose one, and saves the steps between.
    least = snapshot.bound or 0
    return list(dict.fromkeys([least + math.isqrt(goal - least), goal]))
