"""Estimate a count that is too large to finish.

A pass is the beam with its cut made a priority sample (Duffield, Lund and Thorup): a position survives with a
known chance and is weighted by its inverse. The weights of the layouts that a pass ends with then add up to
an unbiased estimate of the count, however poor the rating is. Independent passes give the interval.
"""

import math
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from gridproof.encodings.packing.counting import cells_needed
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.packing_search.beam import Beam, Plan
from gridproof.pipeline.engines.packing_search.strategies import is_roomy
from gridproof.pipeline.engines.packing_search.weights import Weights

FIRST_WIDTH, GROWTH = 40, 1.15
FEWEST_PASSES = 6
LAYOUTS_SHOWN_PER_PASS = 50
SPARSE_BELOW = 0.4  # of the board covered
CELL_HANDICAP = 10  # where both ways come out alike, sampling by piece is the steadier
BY_CELL = Plan(1, sharpness=0.7, skip_loss=2.0, samples_fairly=True)
BY_PIECE = Plan(1, samples_fairly=True, by_piece=True)


def sample(run: Run, beam: Beam, weights: Weights, widest: int) -> Iterator[None]:
    def width_of(number: int) -> int:
        width = FIRST_WIDTH / math.sqrt(beam.problem.position_cost) * GROWTH ** min(number, 200)
        return max(1, int(min(width, widest)))

    puzzle, by_places = beam.problem.puzzle, Weights(beam.problem, None)
    by_places.trust_places()
    goes_by_piece = cells_needed(puzzle) < SPARSE_BELOW * len(puzzle.board)
    if is_roomy(puzzle) and not goes_by_piece:
        # A way of sampling that does not suit the board comes out far too low. The trial passes are left
        # out of the estimate, so the choice adds no bias.
        cell_total = yield from _sample_once(run, beam, weights, replace(BY_CELL, width=width_of(0)))
        piece_total = yield from _sample_once(run, beam, by_places, replace(BY_PIECE, width=width_of(0)))
        goes_by_piece = CELL_HANDICAP * piece_total > cell_total
    plan, weights = (BY_PIECE, by_places) if goes_by_piece else (BY_CELL, weights)
    widths: list[int] = []
    totals: list[float] = []
    while True:
        widths.append(width_of(len(totals)))
        totals.append((yield from _sample_once(run, beam, weights, replace(plan, width=widths[-1]))))
        if len(totals) >= FEWEST_PASSES and any(totals):
            run.scoreboard.note("estimate", summarise(totals, widths))
        yield


def _sample_once(run: Run, beam: Beam, weights: Weights, plan: Plan) -> Generator[None, None, float]:
    outcome = yield from beam.sweep(weights, plan)
    layouts = outcome.deepest[outcome.deepest["depth"] == beam.problem.rules["pieces"]]
    for position in layouts[:LAYOUTS_SHOWN_PER_PASS]:
        if not run.scoreboard.snapshot().done:
            run.scoreboard.offer(beam.problem.answer_of(position), "search")
    return float(np.exp(layouts["weight"]).sum())


def summarise(totals: Sequence[float], widths: Sequence[int]) -> dict[str, Any]:
    """The mean, weighted by width, with a t interval on the log scale.

    The upper margin is doubled: a few passes usually miss the rare large totals, and so look too low and
    too steady at once.
    """
    shares = np.array(widths) / sum(widths)
    mean = float(shares @ totals)
    freedom = 1 / float(shares @ shares) - 1
    error = math.sqrt(float(shares**2 @ (np.array(totals) / mean - 1) ** 2) * (freedom + 1) / freedom)
    quantile = (
        1.96 + 2.38 / freedom + 3.4 / freedom**2
    )  # Student's, to within 1% from 4 degrees of freedom on
    factor = math.exp(quantile * error)
    return {
        "value": mean,
        "low": mean / factor,
        "high": mean * factor**2,
        "confidence": 0.95,
        "samples": len(totals),
        "method": "priority sampling, layer by layer",
    }
