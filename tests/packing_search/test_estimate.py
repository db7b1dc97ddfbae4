import math

import numpy as np
import pytest
from searching import packing, search

from gridproof.pipeline.engines.packing_search.estimate import estimate_of, summarise

SEEDS = range(20)


def test_an_unfinished_count_is_an_estimate_and_no_count():
    result = search(packing(board="9x9", pieces=list("LPUT"), objective="count"), max_positions=300_000)
    estimate = result["estimate"]
    assert (result["status"], result["count"], result["upper"]) == ("feasible", None, None)
    assert 0 < result["found"] == result["lower"] < estimate["low"] < estimate["value"] < estimate["high"]


def test_a_finished_count_drops_its_estimate():
    puzzle = packing(board="7x7", pieces="tetrominoes", objective="count")
    assert "estimate" in search(puzzle, scan_order="halves", max_positions=800_000)
    assert "estimate" not in search(puzzle)


@pytest.mark.slow  # coverage shows only over many runs
@pytest.mark.parametrize(
    ("keys", "count"),
    [
        ({"board": "6x6", "pieces": list("LPU")}, 7264),
        ({"board": "7x7", "pieces": "tetrominoes", "symmetry": "central"}, 136),
        ({"board": "16x16", "pieces": {"A": "X", "B": "X"}, "contact": "any"}, math.perm(256, 4)),
        ({"board": "6x6", "pieces": list("TW")}, 6984),
    ],
)
def test_the_interval_covers_the_exact_count(keys, count):
    puzzle = packing(objective="count", **keys)
    estimates = [
        search(puzzle, search_mode="heuristic", max_positions=40_000, random_seed=seed)["estimate"]
        for seed in SEEDS
    ]
    intervals = [(estimate["low"], estimate["high"]) for estimate in estimates if estimate["low"] is not None]
    assert sum(low <= count <= high for low, high in intervals) >= 0.85 * len(SEEDS)
    assert sum(estimate["value"] for estimate in estimates) / len(SEEDS) == pytest.approx(count, rel=0.1)


def test_many_narrow_passes_give_no_interval_where_a_few_wide_ones_do():
    puzzle = packing(board="8x8", pieces=list("LNPUV"), objective="count")
    narrow = search(puzzle, search_mode="heuristic", max_positions=100_000, beam_width=2)["estimate"]
    wide = search(puzzle, search_mode="heuristic", max_positions=300_000)["estimate"]
    assert narrow["samples"] == len(narrow["totals"]) > wide["samples"]
    assert (narrow["low"], narrow["high"]) == (None, None)
    assert wide["low"] < 69_588_832 < wide["high"]
    assert wide["value"] == pytest.approx(np.average(wide["totals"], weights=wide["widths"]))


def test_the_effective_layouts_are_those_of_all_passes_together():
    """Four layouts of weight 1, and in a pass twice as wide one of weight 2: 8² / (4 + 4²)."""
    assert estimate_of([4, 2, 0], [4, 1, 1], [1, 2, 1])["effective_layouts"] == 3.2


def test_wider_passes_weigh_more():
    assert summarise([10, 10, 10, 10, 10, 40], [1, 1, 1, 1, 1, 5])["value"] == pytest.approx(25)
