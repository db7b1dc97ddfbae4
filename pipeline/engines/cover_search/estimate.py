"""Estimating a count that is too large to finish.

A pass goes cell by cell, and keeps a priority sample (Duffield, Lund and Thorup) of the positions: each
survives with a known chance and is weighted by its inverse, so the layouts' weights add up to the count on
average. Positions with different room are sampled apart, or those that use their pieces early would crowd out
the rest. All weights are logarithms.
"""

import math
import sys
from collections.abc import Generator, Iterator

import numpy as np

from gridproof.pipeline.engines.cover_search.context import Context
from gridproof.pipeline.engines.cover_search.kernels.layers import HASH
from gridproof.pipeline.engines.cover_search.kernels.structs import MOVE, PARENT, ROOM
from gridproof.pipeline.engines.cover_search.layers import Crowd, Frontier, batches_of_children, widest_layer
from gridproof.pipeline.engines.cover_search.problem import Problem
from gridproof.pipeline.engines.estimates import FEWEST_PASSES, summarise

FIRST_WIDTH, WIDENING = 100, 1.15
LARGEST_LOGARITHM = math.log(sys.float_info.max) / 2


def estimate(context: Context, memory: int) -> Iterator[None]:
    problem, random = Problem(context.moves), np.random.default_rng(context.run.settings.random_seed)
    widths: list[int] = []
    totals: list[float] = []
    while True:
        widths.append(
            min(widest_layer(problem, memory), int(FIRST_WIDTH * WIDENING ** min(len(widths), 200)))
        )
        logarithm = yield from _sample_once(context, problem, widths[-1], random)
        if logarithm > LARGEST_LOGARITHM:
            return
        totals.append(math.exp(logarithm))
        if len(totals) >= FEWEST_PASSES and any(totals):
            context.scoreboard.note("estimate", summarise(totals, widths))
        yield


def _sample_once(
    context: Context, problem: Problem, width: int, random: np.random.Generator
) -> Generator[None, None, float]:
    move_weights = np.log([move.weight for move in problem.moves])
    frontier = Frontier(problem, width, lambda crowd: _sample(_merged(crowd), width, random))
    for crowd in frontier.in_scan_order():
        for first, children, features in batches_of_children(problem, crowd.rows):
            weights = crowd.merits[first + children[:, PARENT]] + move_weights[children[:, MOVE]]
            frontier.add(Crowd(children, features[:, HASH], weights, weights))
            context.add_positions(len(children))
            yield
    layouts = frontier.layouts()
    return (
        float(np.logaddexp.reduce(layouts.merits)) + math.log(problem.listing.factor)
        if layouts
        else -math.inf
    )


def _merged(crowd: Crowd) -> Crowd:
    order = np.argsort(crowd.hashes)
    _, firsts = np.unique(crowd.hashes[order], return_index=True)
    return crowd.take(order[firsts])._replace(merits=np.logaddexp.reduceat(crowd.merits[order], firsts))


def _sample(crowd: Crowd, width: int, random: np.random.Generator) -> Crowd:
    priorities = crowd.merits + random.exponential(size=len(crowd.rows))
    order = np.lexsort((-priorities, crowd.rows[:, ROOM]))
    _, firsts, sizes = np.unique(crowd.rows[order, ROOM], return_index=True, return_counts=True)
    share = max(2, width // len(firsts))
    first_left_out = priorities[order[np.minimum(firsts + share, len(order) - 1)]]
    thresholds = np.repeat(np.where(sizes > share, first_left_out, -np.inf), sizes)
    is_kept = np.arange(len(order)) - np.repeat(firsts, sizes) < share
    kept = crowd.take(order[is_kept])
    return kept._replace(merits=np.maximum(kept.merits, thresholds[is_kept]))
