"""Published counts, and counts whose size tries the integers, the threads and the memory."""

from math import factorial

import pytest
from searching import packing, search

TILING = {"sets": 1, "contact": "any", "objective": "count"}
ANY_TILING = TILING | {"copies": "any", "cover": "all"}
KINGS = {"sets": 1, "objective": "count", "pieces": {"K": "X"}}
TWINS = {"board": "6x6", "pieces": list("LPU")}
RHOMBUS = ["." * (6 - row) + "X" * 12 for row in range(6)]

pytestmark = pytest.mark.usefixtures("only_cover_search")


@pytest.mark.parametrize(
    ("keys", "count", "distinct"),
    [
        (KINGS | {"copies": 4, "board": "4x4"}, 79, 14),  # OEIS A018807, A279113
        (TILING | {"board": "10x6"}, 9356, 2339),  # Polyform Puzzler
        (TILING | {"board": "30x3", "pieces": "one-sided-pentominoes"}, 184, 46),  # Polyform Puzzler
        (TILING | {"board": "8x5", "pieces": "tetrominoes", "copies": 2}, 3106, 783),
        (TWINS | {"objective": "count", "empty": "connected"}, 8, 1),
        # The distinct figures of these four are Polyform Puzzler's.
        (TILING | {"board": "3x3x3", "pieces": "soma"}, 11_520, 240),
        (TILING | {"board": "2x3x10", "pieces": "pentominoes"}, 96, 12),
        (TILING | {"board": RHOMBUS, "pieces": "hexiamonds"}, 624, 156),
        (TILING | {"board": "7x4", "pieces": "tetrahexes"}, 18, 9),
        (TILING | {"board": "5x5x5", "pieces": ["N"], "copies": 25}, 192, 4),
    ],
)
def test_counts_up_to_symmetry(keys, count, distinct):
    result = search(packing(**keys))
    assert (result["count"], result["count_distinct"]) == (count, distinct)


@pytest.mark.parametrize(
    ("keys", "count"),
    [
        (ANY_TILING | {"board": "12x12", "pieces": "dominoes"}, 53_060_477_521_960_000),  # OEIS A004003
        (ANY_TILING | {"board": "8x8", "pieces": "tetrominoes"}, 19_077_209_438),  # OEIS A230031
        (TWINS | {"objective": "count"}, 7264),
        ({"objective": "count", "sets": 3, "pieces": list("TU"), "board": "6x6"}, 384),
    ],
)
def test_counts_on_three_threads(keys, count):
    assert search(packing(**keys), threads=3, max_positions=None, time_limit=10**4)["count"] == count


def test_a_count_far_past_one_word():
    """A strip of two rows has a Fibonacci number of domino tilings."""
    before, count = 1, 1
    for _ in range(249):
        before, count = count, before + count
    assert search(packing(**ANY_TILING, board="250x2", pieces="dominoes"))["count"] == count > 2**170


def test_names_for_one_shape_multiply_a_count():
    names = dict.fromkeys("ABCDEFGHIJKLMNOPQR", "XX")
    assert search(packing(**TILING, board="6x6", pieces=names))["count"] == 6728 * factorial(18)


def test_eight_like_sets():
    result = search(packing(objective="count", sets=8, pieces={"D": "XX"}, board="8x2"))
    tilings, classes = (
        34,
        21,
    )  # the mirror images of a tiling are itself and its reverse, and 8 are palindromes
    assert (result["count"], result["count_distinct"]) == (tilings * factorial(8), classes)


def test_a_table_that_is_far_too_small_only_slows_a_count():
    puzzle = packing(**ANY_TILING, board="6x6", pieces="tetrominoes")
    roomy, cramped = search(puzzle), search(puzzle, memory_limit_mb=1)
    assert roomy["count"] == cramped["count"] == 178_939
    assert roomy["positions"] < cramped["positions"]


@pytest.mark.parametrize(("term", "most"), [("distance", 10), ("shared_edges", 7), ("touching", 3)])
def test_terms_about_twins(term, most):
    result = search(packing(**TWINS, objective="max-score", score=term))
    assert (result["status"], result["value"]) == ("optimal", most)


def test_the_hexominoes_fill_a_frame():
    board = ["X" * 15] * 6 + ["XXXXX.....XXXXX"] * 3 + ["X" * 15] * 6
    assert search(packing(sets=1, contact="any", pieces="hexominoes", board=board))["status"] == "optimal"


def test_two_thousand_pieces():
    result = search(packing(sets=1, contact="any", pieces="dominoes", copies=2048, board="64x64"))
    assert len(result["placements"]) == 2048
