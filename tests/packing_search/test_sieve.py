"""The sieve, with and without the prices of r, beside the plain walker."""

from itertools import combinations

import highspy
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import LAYOUT_109
from searching import packing, search

from gridproof.encodings.grid import normalised
from gridproof.encodings.packing import placements_of
from gridproof.pipeline.engines.packing_search.kernels.structs import HALF_TURN
from gridproof.pipeline.engines.packing_search.prices import add_prices, suggest_prices
from gridproof.pipeline.engines.packing_search.sieve import Sieve
from gridproof.pipeline.engines.packing_search.sieve_tables import can_sift, sieve_tables
from gridproof.pipeline.engines.packing_search.symmetry_breaking import break_symmetry
from gridproof.pipeline.engines.packing_search.walker import Walker
from gridproof.pipeline.engines.packing_search.walks import walk_problem

LAYOUT_1267 = [
    *("YYYYwwFiiiii", "ppYwwFFF.VVV", "pp.w.F.llllV", "pNNN.x.UUUlV", "NNz.xxxUtU..", "zzzT.x..tttZ"),
    *("zTTT..X.tZZZ", "..uTuXXX.Znn", "vLuuu.X.nnnP", "vLLLL.f.W.PP", "vvv.fffWWyPP", "IIIIIfWWyyyy"),
]
RING = "/".join(["XXXXXXX"] * 3 + ["XXX.XXX"] + ["XXXXXXX"] * 3)
SMALL_PIECES = {"A": "XXX", "B": "XX/X.", "C": "XX/XX", "D": "XXX/.X./.X."}


def weighed(**keys):
    problem = walk_problem(packing(**keys))
    problem.set_scan_order("quadrants")
    break_symmetry(problem, problem.puzzle.symmetries.group(), "quadrants")
    assert can_sift(problem)
    return problem


def counts(walker):
    while not walker.is_finished:
        walker.advance(10**6, 0)
    return int(walker.state["count"]), int(walker.state["distinct"])


def both_counts(problem, units):
    return counts(Sieve(problem, sieve_tables(problem), units)), counts(Walker(problem, units))


@pytest.mark.parametrize(
    "keys",
    [
        {"board": "7x7", "pieces": list("LPTU")},
        {"board": "8x8", "pieces": list("FINXY")},
        {"board": "7x7", "pieces": list("LPTU"), "same_orientation": True},
        {"board": "7x7", "pieces": "tetrominoes", "r_at_most": 3},
        {"board": "5x8", "pieces": list("NWX")},
        {"board": "15x3", "pieces": list("FPUZ")},
        {"board": RING, "pieces": list("LPUV")},
        {"board": "7x6", "pieces": list("LPUT"), "sets": 1},
        {"board": "6x6", "pieces": SMALL_PIECES},
    ],
    ids=str,
)
def test_it_counts_what_the_plain_walker_counts(keys):
    problem = weighed(objective="count", **keys)
    sifted, walked = both_counts(problem, problem.start)
    assert sifted == walked != (0, 0)


@settings(max_examples=25)
@given(st.sets(st.sampled_from("FILNPTUVWXYZ"), min_size=3, max_size=4), st.integers(3, 8), st.booleans())
def test_it_agrees_where_layouts_begin_to_exist(letters, height, same_orientation):
    board = f"{min(15, -(-12 * len(letters) // height))}x{height}"
    problem = weighed(
        objective="count", board=board, pieces=sorted(letters), same_orientation=same_orientation
    )
    sifted, walked = both_counts(problem, problem.start)
    assert sifted == walked


def test_it_reaches_the_last_rows_and_columns_of_the_largest_board():
    frame = "/".join(["X" * 15] + ["X" + "." * 13 + "X"] * 13 + ["X" * 15])
    problem = weighed(objective="count", board=frame, pieces=list("IV"))
    sifted, walked = both_counts(problem, problem.start)
    assert sifted == walked != (0, 0)


def beginnings(problem, layout, pieces):
    """Of each image of a layout."""
    images = [
        sorted(map(symmetry, placements_of(layout)), key=lambda p: min(map(problem.scan.index, p.cells)))
        for symmetry in problem.puzzle.symmetries.group()
    ]
    return np.concatenate(
        [problem.position_of(image[:pieces]) for image in images], dtype=problem.start.dtype
    )


def test_on_12x12_it_completes_what_the_plain_walker_completes():
    problem = weighed(objective="count", board="12x12")
    problem.rules["fixes_first_set"] = False
    sifted, walked = both_counts(problem, beginnings(problem, LAYOUT_109, 14))
    assert sifted == walked != (0, 0)


def test_a_sieve_goes_on_from_its_place_and_so_does_a_plain_walker():
    problem = weighed(objective="count", board="7x7", pieces=list("LPTU"))
    tables = sieve_tables(problem)
    sieve = Sieve(problem, tables, problem.start)
    sieve.advance(20_000, 0)
    place = sieve.save()
    assert 0 < place["count"] < counts(sieve)[0]
    assert counts(Sieve.at(problem, tables, place)) == counts(Walker.at(problem, place)) == counts(sieve)


@pytest.mark.parametrize(
    "keys", [{"board": "7x7", "pieces": "tetrominoes"}, {"board": "8x6", "pieces": list("LPTU")}]
)
def test_the_largest_free_region_is_the_same(keys):
    puzzle = packing(objective="max-free-region", **keys)
    sifted, walked = (search(puzzle, search_mode="exhaustive", scan_order=o) for o in ("quadrants", "halves"))
    assert sifted["status"] == "optimal" and sifted["value"] == walked["value"]


def exhaust(order, settings=None, **keys):
    return search(packing(**keys), search_mode="exhaustive", scan_order=order, **settings or {})


@pytest.mark.parametrize(
    "keys",
    [
        {"board": "7x7", "pieces": "tetrominoes"},
        {"board": "8x8", "pieces": list("FINXY")},
        {"board": "9x8", "pieces": list("FLPUWZ")},
        {"board": "15x3", "pieces": list("FPUZ")},
        {"board": RING, "pieces": list("LPUV")},
        {"board": "6x6", "pieces": SMALL_PIECES},
        {"board": "9x9", "pieces": list("LX")},
        {"board": "7x7", "pieces": list("LPTU"), "same_orientation": True},
        {"board": "7x7", "pieces": list("LPTU"), "r_at_most": 60},
    ],
    ids=str,
)
def test_prices_do_not_change_the_largest_r(keys):
    plain, priced = (exhaust(order, objective="max-r", **keys) for order in ("quadrants", "priced"))
    assert (priced["status"], priced["value"]) == (plain["status"], plain["value"])
    assert priced["evidence"]["upper"]["details"]["scan_order"] == "priced"
    assert exhaust("priced", r_at_least=plain["value"], **keys)["answers"]
    assert exhaust("priced", r_at_least=plain["value"] + 1, **keys)["status"] == "infeasible"


@pytest.mark.slow
@settings(max_examples=25)
@given(st.sets(st.sampled_from("FILNPTUVWXYZ"), min_size=2, max_size=4), st.integers(3, 8))
def test_prices_do_not_change_the_largest_r_of_random_sets(letters, height):
    keys = {"board": f"{min(15, -(-13 * len(letters) // height))}x{height}", "pieces": sorted(letters)}
    plain, priced = (exhaust(order, objective="max-r", **keys) for order in ("halves", "priced"))
    assert (priced["status"], priced["value"]) == (plain["status"], plain["value"])


def test_where_prices_do_not_apply_the_order_is_quadrants():
    keys = {"objective": "max-r", "board": "7x7", "pieces": list("LPTU"), "distances": {"L": 1}}
    plain, priced = (exhaust(order, **keys) for order in ("quadrants", "priced"))
    assert (priced["value"], priced["evidence"]) == (plain["value"], plain["evidence"])


@pytest.mark.parametrize(
    ("board", "pieces", "least"), [("7x7", "LPTU", 30), ("6x6", "LPU", 26), ("8x7", "ILPU", 116)]
)
def test_prices_do_not_change_a_count(board, pieces, least):
    keys = {"objective": "count", "board": board, "pieces": list(pieces), "r_at_least": least}
    plain, priced = (exhaust(order, **keys) for order in ("halves", "priced"))
    assert priced["evidence"]["upper"]["details"]["scan_order"] == "priced"
    assert (priced["count"], priced["count_distinct"]) == (plain["count"], plain["count_distinct"])
    assert plain["count_distinct"] > 1


def test_prices_keep_the_same_best_layouts():
    keys = {"objective": "max-r", "board": "7x7", "pieces": list("LPTU")}
    plain, priced = (exhaust(order, {"keep": 40}, **keys)["answers"] for order in ("halves", "priced"))
    assert [answer["value"] for answer in priced] == [answer["value"] for answer in plain]


def test_an_exhaustive_run_uses_prices_unasked_and_is_shorter_for_it():
    keys = {"objective": "max-r", "board": "9x8", "pieces": list("FLPUWZ")}
    plain, both = exhaust("quadrants", **keys), exhaust("auto", **keys)
    assert both["value"] == plain["value"] and 2 * both["positions"] < plain["positions"]


def test_the_prices_are_the_same_after_the_caller_has_used_highs_with_other_threads():
    problem = walk_problem(packing(objective="max-r", board="7x7", pieces=list("LPTU")))
    alone, callers = suggest_prices(problem), highspy.Highs()
    callers.resetGlobalScheduler(True)
    callers.setOptionValue("threads", 3)
    callers.addVar(0, 1)
    assert callers.run() == highspy.HighsStatus.kOk
    after = suggest_prices(problem)
    callers.resetGlobalScheduler(True)
    assert alone.vertices.any() and (after.vertices == alone.vertices).all()


def test_a_descent_that_is_cut_short_claims_only_its_finished_rounds():
    keys = {"objective": "max-r", "board": "9x8", "pieces": list("FLPUWZ")}
    whole = exhaust("priced", **keys)
    short = exhaust("priced", {"max_positions": whole["positions"] // 4}, **keys)
    assert short["upper"] > whole["value"] and short["evidence"]["upper"]["kind"] == "exhaustive"


def test_a_layout_bears_no_more_than_it_loses_and_its_images_bear_the_same():
    """With prices that no program suggested, since the bound must hold for any."""
    problem = walk_problem(packing(board="12x12", objective="max-r"))
    tables, suggested = sieve_tables(problem), suggest_prices(problem)
    plain_total = int(tables["total_burden"][0])
    bound = add_prices(problem, tables[0], suggested._replace(cells=suggested.cells // 2))
    total = tables["total_burden"] = plain_total + bound - suggested.scale * 109
    tables["total_burden"] *= 3
    layouts, _ = Sieve(problem, tables, beginnings(problem, LAYOUT_109, 24)).advance(10, 100, 24)
    borne = set(np.round(3 * total - layouts["score"] * tables["vertex_burden"]))
    assert len(layouts) == 16 and len(borne) == 1 and plain_total < min(borne) <= total


def test_on_12x12_it_finds_a_known_layout_under_a_rule_as_strict_as_same_orientation():
    """No layout has all its twins facing the same way, so here each must face the opposite way."""
    problem = weighed(board="12x12", same_orientation=True)
    tables, shapes = sieve_tables(problem), np.arange(len(problem.bitboards.shapes))
    tables["leaves"][0, shapes, 1] = tables["leaves"][0, problem.rules["shape_image"][HALF_TURN, shapes], 1]
    sieve, met = Sieve(problem, tables, beginnings(weighed(board="12x12"), LAYOUT_1267, 5)[::2]), []
    while not sieve.is_finished:
        met += [set(problem.bitboards.pieces_of(layout)) for layout in sieve.advance(10**7, 100)[0]]
    images = [
        set(map(symmetry, placements_of(LAYOUT_1267))) for symmetry in problem.puzzle.symmetries.group()
    ]
    assert any(image in met for image in images)
    assert all(
        normalised(problem.puzzle.half_turn(one.cells)) == normalised(other.cells)
        for layout in met
        for one, other in combinations(layout, 2)
        if one.name == other.name
    )
