"""Estimate a count that is too large to finish.

A pass is the beam with its cut made a priority sample (Duffield, Lund and Thorup): a position survives with a
known chance and is weighted by its inverse. The weights of the layouts that a pass ends with then add up to
an unbiased estimate of the count, however poor the rating is. Independent passes give the interval.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.packing_search.beam import Beam, Plan
from gridproof.pipeline.engines.packing_search.weights import Weights

FIRST_WIDTH, GROWTH = 40, 1.15
FEWEST_PASSES = 6
LAYOUTS_SHOWN_PER_PASS = 50
SHARPNESS, SKIP_LOSS = 0.7, 2.0


def sample(run: Run, beam: Beam, weights: Weights, widest: int) -> Iterator[None]:
    problem = beam.problem
    widths: list[int] = []
    totals: list[float] = []
    while True:
        width = int(
            min(FIRST_WIDTH / math.sqrt(problem.position_cost) * GROWTH ** min(len(widths), 200), widest)
        )
        plan = Plan(max(1, width), sharpness=SHARPNESS, skip_loss=SKIP_LOSS, samples_fairly=True)
        record = yield from beam.sweep(weights, plan)
        layouts = record.deepest[record.deepest["depth"] == problem.rules["pieces"]]
        widths.append(plan.width)
        totals.append(float(np.exp(layouts["weight"]).sum()))
        run.scoreboard.note("layers", record.layers)
        if len(totals) >= FEWEST_PASSES and any(totals):
            run.scoreboard.note("estimate", summarise(totals, widths))
        for position in layouts[:LAYOUTS_SHOWN_PER_PASS]:
            if not run.scoreboard.standing().done:
                run.scoreboard.offer(problem.answer_of(position), "search")
        yield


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
