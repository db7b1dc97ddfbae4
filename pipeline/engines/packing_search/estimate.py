"""Estimate a count that is too large to finish.

A pass is the beam with its cut made a priority sample (Duffield, Lund and Thorup): a position survives with a
known chance and is weighted by its inverse. The weights of the layouts that a pass ends with then add up to
an unbiased estimate of the count, however poor the rating is. Independent passes give the interval.
"""

import math
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from gridproof.encodings.packing.counting import cells_needed
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.packing_search import tuning
from gridproof.pipeline.engines.packing_search.beam import Beam, Plan
from gridproof.pipeline.engines.packing_search.bitboards import Array
from gridproof.pipeline.engines.packing_search.kernels.structs import Structs
from gridproof.pipeline.engines.packing_search.strategies import is_roomy
from gridproof.pipeline.engines.packing_search.symmetry_breaking import describe_group
from gridproof.pipeline.engines.packing_search.weights import Weights

SAVED_AS = "sample"
BY_CELL = Plan(1, sharpness=0.7, skip_loss=2.0, samples_fairly=True)
# On a tight board the late layers are the cheap ones, and most of the variance arises there.
BY_CELL_IF_TIGHT = Plan(1, sharpness=0.65, skip_loss=4.0, samples_fairly=True, taper=0.9)
BY_PIECE = Plan(1, samples_fairly=True, by_piece=True)


class Sample(NamedTuple):
    layouts: Structs
    thresholds: dict[int, float]


def sample(run: Run, beam: Beam, weights: Weights, widest: int) -> Iterator[None]:
    def width_of(number: int) -> int:
        width = (
            tuning.FIRST_SAMPLE_WIDTH
            / math.sqrt(beam.problem.position_cost)
            * tuning.SAMPLE_GROWTH ** min(number, 200)
        )
        return max(1, int(min(width, widest)))

    plan, weights = yield from _choose_plan(run, beam, weights, width_of(0))
    saved = run.scoreboard.saved_search(SAVED_AS) or {}
    widths: list[int] = saved.get("widths", [])
    totals: list[float] = saved.get("totals", [])
    # Where the layouts' own weights were not saved, a pass counts as a single layout.
    sizes: list[float] = saved.get("sizes", [1.0] * len(totals))
    thresholds: dict[int, float] = dict(saved.get("thresholds", ()))
    beam.random.bit_generator.state = saved.get("random", beam.random.bit_generator.state)
    while True:
        if len(totals) >= tuning.FEWEST_PASSES and any(totals):
            run.scoreboard.note("estimate", estimate_of(totals, sizes, widths))
        yield
        width = width_of(len(totals))
        layouts, cuts = yield from _sample_once(run, beam, weights, replace(plan, width=width))
        if beam.problem.rules["group_size"] > 1:
            # The cuts are those of the pass before, since this pass's own depend on its luck.
            layouts["weight"] += _evened(beam.image_weights(weights, layouts, thresholds))
        widths, totals, thresholds = [*widths, width], [*totals, _total(layouts)], cuts
        sizes = [*sizes, _effective_size(np.exp(layouts["weight"]), 1.0)]
        saved = {"widths": widths, "totals": totals, "sizes": sizes, "thresholds": list(thresholds.items())}
        run.scoreboard.save_search(SAVED_AS, partial(dict, saved, random=beam.random.bit_generator.state))


def _choose_plan(
    run: Run, beam: Beam, weights: Weights, width: int
) -> Generator[None, None, tuple[Plan, Weights]]:
    puzzle, by_places = beam.problem.puzzle, Weights(beam.problem, None)
    by_places.trust_places()
    if not is_roomy(puzzle):
        describe_group(beam.problem, [one for one in puzzle.symmetries.group() if not one.swaps_sets])
        return BY_CELL_IF_TIGHT, weights
    if cells_needed(puzzle) < tuning.SPARSE_BELOW * len(puzzle.board):
        return BY_PIECE, by_places
    # A way of sampling that does not suit the board comes out far too low. The trial passes are left
    # out of the estimate, so the choice adds no bias.
    by_cell = yield from _sample_once(run, beam, weights, replace(BY_CELL, width=width))
    by_piece = yield from _sample_once(run, beam, by_places, replace(BY_PIECE, width=width))
    if tuning.CELL_HANDICAP * _total(by_piece.layouts) > _total(by_cell.layouts):
        return BY_PIECE, by_places
    return BY_CELL, weights


def _sample_once(run: Run, beam: Beam, weights: Weights, plan: Plan) -> Generator[None, None, Sample]:
    outcome = yield from beam.sweep(weights, plan)
    layouts = outcome.deepest[outcome.deepest["depth"] == beam.problem.rules["pieces"]]
    for position in layouts[: tuning.LAYOUTS_SHOWN_PER_PASS]:
        if not run.scoreboard.snapshot().done:
            run.scoreboard.offer(beam.problem.answer_of(position), "search")
    return Sample(layouts, outcome.thresholds)


def _total(layouts: Structs) -> float:
    return float(np.exp(layouts["weight"]).sum())


def _evened(image_weights: Array) -> Array:
    """The log of a factor for each layout: its own chance of being met, over the mean chance of its images.

    The factors of a layout's images average 1, so they add no bias. A layout that was met against long odds
    then no longer swamps the total, unless its images are as unlikely (Veach and Guibas's balance heuristic).
    """
    mean_chance = np.logaddexp.reduce(-image_weights, axis=1) - math.log(image_weights.shape[1])
    return np.asarray(-image_weights[:, 0] - mean_chance)


def _effective_size(weights: Array, sizes: Array | float) -> float:
    """How many equal weights would vary as much as these (Kish), if each is spread evenly over `sizes`."""
    return 1 / float(((weights / weights.sum()) ** 2 / sizes).sum()) if weights.any() else 1.0


def estimate_of(totals: Sequence[float], sizes: Sequence[float], widths: Sequence[int]) -> dict[str, Any]:
    """`sizes` holds each pass's effective number of layouts.

    Where a few layouts carry most of the weight, heavier ones have probably been missed, and the spread of
    the totals says little.
    """
    effective = _effective_size(np.multiply(widths, totals), np.array(sizes))
    no_interval = {"low": None, "high": None} if effective < tuning.FEWEST_EFFECTIVE_LAYOUTS else {}
    return summarise(totals, widths) | {"effective_layouts": round(effective, 1)} | no_interval


def summarise(totals: Sequence[float], widths: Sequence[int]) -> dict[str, Any]:
    """The mean, weighted by width, with a t interval on the log scale.

    The upper margin is the wider: a few passes usually miss the rare large totals, and so look too low and
    too steady at once. That effect of skew shrinks as the square of the margin.
    """
    shares = np.array(widths) / sum(widths)
    mean = float(shares @ totals)
    freedom = 1 / float(shares @ shares) - 1
    error = math.sqrt(float(shares**2 @ (np.array(totals) / mean - 1) ** 2) * (freedom + 1) / freedom)
    # Student's, to within 1% from 4 degrees of freedom on.
    quantile = 1.96 + 2.38 / freedom + 3.4 / freedom**2
    margin = quantile * error
    return {
        "value": mean,
        "low": mean / math.exp(margin),
        "high": mean * math.exp(margin + min(margin, tuning.SKEW * margin**2)),
        "confidence": 0.95,
        "samples": len(totals),
        "method": "priority sampling, layer by layer",
        "totals": list(totals),
        "widths": list(widths),
    }
