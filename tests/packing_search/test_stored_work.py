"""Saved searches and parts are continued and merged only under the choice of image that made them."""

import pytest

from gridproof import build_instance
from gridproof.pipeline.engines.contract import Part
from gridproof.pipeline.engines.packing_search import symmetry_breaking, tuning
from gridproof.pipeline.engines.packing_search.exhaustive import CHOSEN_AFRESH, Exhaustive
from gridproof.pipeline.loop import runner
from gridproof.pipeline.store import saved_searches
from gridproof.pipeline.workflow.merge import merge_parts

COUNT = {"puzzle": "packing", "board": "6x6", "pieces": list("LPU"), "objective": "count"}
SEARCH = {"engine": "search", "search_mode": "exhaustive", "threads": 1, "max_positions": 10**9}
LAYOUTS = 7264


def solve(folder, keys, number=0):
    instance = build_instance(SEARCH | COUNT | keys)
    return runner.solve(instance, runner.Options(folder, part=Part(number, instance.settings.parts)))


def other_charges(monkeypatch):
    monkeypatch.setattr(tuning, "SLIM_CELL_CHARGE", 9)


def other_lead_piece(monkeypatch):
    hold = symmetry_breaking._hold_lead_piece
    monkeypatch.setattr(symmetry_breaking, "_hold_lead_piece", lambda problem, lead: hold(problem, "P"))


CHANGES = [("quadrants", other_charges), ("rows", other_lead_piece)]


@pytest.mark.parametrize(("order", "change"), CHANGES)
def test_a_saved_search_starts_again_under_another_choice(order, change, tmp_path, monkeypatch):
    most = solve(None, {"scan_order": order})["positions"] * 9 // 10
    assert 0 < solve(tmp_path, {"scan_order": order, "max_positions": most})["found"] < LAYOUTS
    change(monkeypatch)
    result = solve(tmp_path, {"scan_order": order})
    assert (result["count"], result["notes"]) == (LAYOUTS, [CHOSEN_AFRESH])


@pytest.mark.parametrize(("order", "change"), CHANGES)
def test_parts_made_under_two_choices_prove_nothing(order, change, tmp_path, monkeypatch):
    keys = {"scan_order": order, "parts": 2}
    solve(tmp_path / "parts/0", keys, 0)
    change(monkeypatch)
    solve(tmp_path / "parts/1", keys, 1)
    assert merge_parts(build_instance(SEARCH | COUNT | keys), tmp_path)["count"] is None


@pytest.mark.slow  # it compiles the sieve
def test_a_priced_search_starts_again_under_other_losses(tmp_path, monkeypatch):
    keys = {"objective": "max-r", "scan_order": "priced", "board": "7x6"}
    whole = solve(None, keys)
    solve(tmp_path, keys | {"max_positions": whole["positions"] // 2})
    monkeypatch.setattr(tuning, "BALANCING_ROUNDS", 0)
    result = solve(tmp_path, keys)
    assert (result["status"], result["value"]) == ("optimal", whole["value"])
    assert result["notes"] == [CHOSEN_AFRESH]


def test_a_new_split_run_gets_the_order_of_a_whole_one():
    keys = {"board": "7x7", "pieces": "tetrominoes", "search_mode": "auto", "max_positions": 100_000}
    assert solve(None, keys | {"parts": 2})["cover"]["scan_order"] == "quadrants"


@pytest.mark.parametrize(
    ("keys", "choice"),
    [
        ({"scan_order": "quadrants"}, "7f746a575abf"),
        ({"scan_order": "halves"}, "e7f112dce4c0"),
        ({"board": "7x6", "symmetry": "central"}, "6d1edc994e86"),
    ],
)
def test_the_choice_is_still_that_of_format_1(keys, choice, monkeypatch):
    """If this fails, `chooses_as_format_1` must say no for such walks."""
    made, steps = [], Exhaustive.steps
    monkeypatch.setattr(Exhaustive, "steps", lambda walk: made.append(walk.choice) or steps(walk))
    solve(None, keys)
    assert made[0][:12] == choice


@pytest.mark.parametrize(("before", "after"), [(1, 2000), (2000, 1)])
@pytest.mark.parametrize("objective", ["any", "count"])
def test_a_saved_search_carries_on_under_another_memory_limit(
    objective, before, after, tmp_path, monkeypatch
):
    """Whether a layout exists is searched by merged layers, as many as fit in memory."""
    monkeypatch.setattr(saved_searches, "REST_AFTER_DESCRIBING", 0)
    keys = {"objective": objective, "board": "7x7", "pieces": list("FLNT"), "scan_order": "quadrants"}
    whole = solve(None, keys | {"memory_limit_mb": before})
    first = solve(tmp_path, keys | {"memory_limit_mb": before, "max_positions": whole["positions"] // 2})
    result = solve(tmp_path, keys | {"memory_limit_mb": after})
    assert first["stopped_by"] == "max_positions"
    assert (result["status"], result["count"]) == (whole["status"], whole["count"])
    if objective == "count":
        searched = result["evidence"]["upper"]["details"]["positions"]
        assert searched == first["positions"] + result["positions"]
