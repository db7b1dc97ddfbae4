"""Runs that stop early, go on later, or only sample; and which search takes an instance."""

import subprocess
import sys

import pytest
from searching import packing, search

import gridproof
from gridproof.pipeline.engines.packing import chosen_search, refusal
from gridproof.pipeline.settings import Settings
from gridproof.pipeline.store import saved_searches

TILING = {"sets": 1, "contact": "any", "objective": "count"}
DOMINOES = TILING | {"board": "12x12", "pieces": "dominoes", "copies": "any", "cover": "all"}
CONTEST = {"board": "6x6", "pieces": "L P U", "objective": "max-score", "score": "distance"}


@pytest.mark.parametrize("keys", [DOMINOES, CONTEST])
def test_short_runs_come_to_what_one_long_run_does(keys, tmp_path, monkeypatch):
    monkeypatch.setattr(saved_searches, "REST_AFTER_DESCRIBING", 0)
    instance = gridproof.build_instance(keys, puzzle="packing", engine="search")
    whole = gridproof.solve(instance, max_positions=10**9)
    runs = [{"stopped_by": None}]
    while runs[-1]["stopped_by"] != "settled" and len(runs) < 15:
        runs.append(gridproof.solve(instance, out=tmp_path, max_positions=whole["positions"] // 10))
    assert len(runs) > 5
    for field in ("status", "value", "count", "count_distinct"):
        assert runs[-1][field] == whole[field]


def test_a_limit_on_positions_repeats_on_any_number_of_threads():
    one, four = (search(packing(**DOMINOES), max_positions=50_000, threads=threads) for threads in (1, 4))
    assert (one["status"], one["count"], one["positions"]) == ("feasible", None, 50_000)
    assert 0 < one["found"] == four["found"] < 53_060_477_521_960_000


def test_a_count_stops_after_the_answers_asked_for():
    result = search(packing(**DOMINOES), stop_after=7)
    assert (result["stopped_by"], result["found"], len(result["answers"])) == ("stop_after", 7, 7)


def test_a_count_whose_digits_would_outgrow_the_memory_stops_and_says_so():
    names = dict.fromkeys("ABCDEFGHIJK", "X")
    result = search(packing(**TILING, board="16x256", pieces=names, copies="any"), memory_limit_mb=230)
    assert result["count"] is None and result["found"] > 12**100
    assert "memory_limit_mb (230)" in result["limits"][0]


def test_tables_that_would_outgrow_the_memory_are_refused():
    pieces = {f"p{gap}": ["X" + "." * gap + "X", *["."] * 30, "X"] for gap in range(50)}
    puzzle = packing(board="64x64", sets=8, pieces=pieces)
    assert "memory_limit_mb" in refusal(puzzle, Settings(memory_limit_mb=300))
    assert refusal(puzzle, Settings(memory_limit_mb=10_000)) is None


@pytest.mark.parametrize(
    ("keys", "settings", "module"),
    [
        ({"board": "12x12"}, {}, "packing_search"),
        ({"board": "12x12", "objective": "count"}, {}, "packing_search"),
        ({"board": "12x12", "sets": 3}, {"parts": 2}, "cover_search"),
        (
            {
                "board": "64x64",
                "pieces": {"A": ["X" * 40, *"X" * 20], "B": ["X" * 30, *["." * 15 + "X"] * 30]},
            },
            {},
            "cover_search",
        ),
        ({"board": "8x8", "pieces": {"A": "XX", "B": "X/X"}}, {}, "cover_search"),
        (TILING | {"board": "12x12"}, {}, "packing_search"),
        (TILING | {"board": "10x10", "pieces": "tetrominoes"}, {}, "cover_search"),
        (TILING | {"board": "10x6"}, {}, "cover_search"),
        (TILING | {"board": "10x6"}, {"parts": 2}, "packing_search"),
        (TILING | {"board": "10x6"}, {"scan_order": "rows"}, "packing_search"),
        (TILING | {"board": "10x6"}, {"search_mode": "estimate"}, "packing_search"),
    ],
)
def test_which_search_takes_an_instance(keys, settings, module):
    assert chosen_search(packing(**keys), Settings(**settings)).__name__.endswith(module)


def test_choosing_the_cover_search_loads_no_compiler():
    program = f"""
import sys, gridproof
from gridproof.pipeline.engines.packing import refusal
instance = gridproof.build_instance(puzzle="packing", board="10x6", **{TILING})
assert refusal(instance.puzzle, instance.settings) is None and "numba" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
