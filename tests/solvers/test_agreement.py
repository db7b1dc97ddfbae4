"""SAT and ILP against plain enumeration, and so against each other."""

from dataclasses import replace
from unittest.mock import patch

import pytest
from brute_force import count_distinct_plainly, solve_plainly
from hypothesis import assume, given, reject, settings
from hypothesis import strategies as st
from random_packings import random_packing
from strategies import general_packings, tiny_crosses, tiny_packings

from gridproof.encodings.crosses.rules import Crosses
from gridproof.encodings.grid import cells_of
from gridproof.encodings.model import grounded, totals
from gridproof.encodings.packing import Packing, PieceSet, distance
from gridproof.pipeline.audit import audit_result
from gridproof.pipeline.engines.table import load_engine
from gridproof.pipeline.instance import Settings

MOST_COUNTED = {"sat": 400, "ilp": 24}
# How many of each lattice run with the quick tests, and how many in all.
RANDOM_PUZZLES = {"square": (12, 80), "hexagonal": (2, 12), "triangular": (2, 12), "cubic": (2, 12)}
SMALL = Packing(
    "max-r", (4, 3), cells_of("XXXX/XXXX/XXX."), (PieceSet({"D": cells_of("XX"), "M": cells_of("X")}),) * 2
)


def is_quick_to_count(puzzle, engine):
    return puzzle.objective != "count" or len(solve_plainly(puzzle)) <= MOST_COUNTED[engine]


def assert_agrees(solve, puzzle, engine, **options):
    if not is_quick_to_count(puzzle, engine):
        reject()
    truth = solve_plainly(puzzle)
    instance, result, folder = solve(puzzle, engine, **options)
    assert result["status"] == ("optimal" if truth else "infeasible")
    if puzzle.objective == "count":
        assert result["count"] == len(truth)
        assert result["count_distinct"] == count_distinct_plainly(puzzle, [answer for _, answer in truth])
    else:
        values = sorted(
            (value for value, _ in truth), key=lambda value: -puzzle.criterion.sense * (value or 0)
        )
        assert [answer["value"] for answer in result["answers"]] == values[: instance.settings.keep]
    assert "limits" not in result
    assert audit_result(instance, result, folder).verdict == "valid"


@pytest.mark.parametrize("engine", ["sat", "ilp"])
@settings(max_examples=60)
@given(puzzle=tiny_packings(), symmetry_breaking=st.booleans(), keep=st.sampled_from([1, 1, 3]))
def test_packings(solve, engine, puzzle, symmetry_breaking, keep):
    assert_agrees(solve, puzzle, engine, symmetry_breaking=symmetry_breaking, keep=keep)


@pytest.mark.parametrize("engine", ["sat", "ilp"])
@pytest.mark.parametrize(
    ("lattice", "seed"),
    [
        pytest.param(lattice, seed, marks=[pytest.mark.slow] * (seed >= quick))
        for lattice, (quick, seeds) in RANDOM_PUZZLES.items()
        for seed in range(seeds)
    ],
)
def test_random_rules_and_their_optima(solve, engine, lattice, seed):
    puzzle = random_packing(seed, lattice=lattice)
    if not is_quick_to_count(puzzle, engine):
        puzzle = replace(puzzle, objective="any")
    assert load_engine(engine, puzzle).refusal(puzzle, Settings()) is None
    assert_agrees(solve, puzzle, engine, symmetry_breaking=seed % 2 == 0, keep=3 if seed % 3 == 0 else 1)


@settings(max_examples=20)
@given(puzzle=tiny_crosses(), symmetry_breaking=st.booleans(), keep=st.sampled_from([1, 1, 3]))
def test_crosses_by_sat(solve, puzzle, symmetry_breaking, keep):
    assert_agrees(solve, puzzle, "sat", symmetry_breaking=symmetry_breaking, keep=keep)


@pytest.mark.slow
@settings(max_examples=12)
@given(puzzle=tiny_crosses())
def test_crosses_by_ilp(solve, puzzle):
    assume(all(len(answer["moves"]) <= 4 for _, answer in solve_plainly(replace(puzzle, symmetry="none"))))
    assert_agrees(solve, puzzle, "ilp")


@pytest.mark.parametrize("engine", ["sat", "ilp"])
@settings(max_examples=15)
@given(puzzle=tiny_crosses(["order"]))
def test_order(solve, engine, puzzle):
    assert_agrees(solve, puzzle, engine)


@settings(max_examples=12)
@given(puzzle=tiny_packings())
def test_cbc(solve, puzzle):
    assert_agrees(solve, puzzle, "ilp", ilp_solver="cbc")


@settings(max_examples=30)
@given(
    puzzle=tiny_packings(["min-r", "max-r", "max-free-region"])
    | general_packings(["min-score", "max-score"])
    | tiny_crosses(["order"])
)
def test_the_encodings_for_large_instances(solve, puzzle):
    with (
        patch.object(distance, "LARGEST_TABLE", 0),
        patch.object(totals, "LARGEST_DIAGRAM", 0),
        patch.object(grounded, "MOST_LAYERED_SUPPORTS", 0),
    ):
        assert_agrees(solve, puzzle, "sat")


@pytest.mark.parametrize("engine", ["sat", "ilp"])
def test_crosses_do_not_justify_each_other_in_a_circle(solve, engine):
    _, result, _ = solve(Crosses("order", cells_of("X"), added=cells_of(".XX")), engine)
    assert result["status"] == "infeasible"
    assert result["unplayable"] == [[1, 0], [2, 0]]


@pytest.mark.parametrize(("symmetry", "count"), [("mirror", 2), ("central", 2), ("quarter", 0)])
def test_a_symmetry_need_not_share_the_centre_of_the_seed(solve, symmetry, count):
    assert solve(Crosses("count", cells_of("XX"), symmetry), "sat")[1]["count"] == count


def test_a_count_of_crosses_has_a_census_and_a_gallery(solve):
    _, result, _ = solve(Crosses("count", cells_of("XX")), "sat")
    assert result["census"] == [
        {"size": 3, "count": 2, "distinct": 1, "mirror": 2, "central": 2, "quarter": 0}
    ]
    assert [(shape["symmetry"], shape["count"]) for shape in result["gallery"]] == [
        (["mirror", "central"], 2)
    ]


@pytest.mark.parametrize("engine", ["sat", "ilp"])
def test_a_count_stops_after_the_second_answer(solve, engine):
    _, result, _ = solve(replace(SMALL, objective="count"), engine, stop_after=2)
    assert (result["stopped_by"], result["count"], len(result["answers"])) == ("stop_after", None, 2)


@pytest.mark.parametrize("engine", ["sat", "ilp"])
def test_a_play_cut_off_by_the_size_limit_proves_no_bound(solve, engine):
    _, result, _ = solve(Crosses("max-crosses", cells_of("XX/XX")), engine, size_limit=6)
    assert (result["status"], result["upper"]) == ("feasible", None)
    assert "size_limit" in result["limits"][0]


def test_a_model_beyond_the_memory_limit_is_not_built(solve):
    _, result, _ = solve(
        Crosses("min-crosses", cells_of("/".join(["XX.." * 20] * 2))), "sat", memory_limit_mb=1
    )
    assert "memory_limit_mb" in result["limits"][0]
