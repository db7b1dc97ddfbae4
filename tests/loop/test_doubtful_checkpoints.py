"""A checkpoint is a file that anything may have happened to."""

import json
import shutil
from pathlib import Path

import pytest
from commands import stored

from gridproof import build_instance, solve

RELEASED = Path(__file__).parents[1] / "released/fe8895c/results"
SMALL = {"puzzle": "packing", "board": "6x6", "pieces": ["L", "P", "U"], "engine": "search", "threads": 1}
LONG_SEARCH = {"kind": "exhaustive", "engine": "search", "details": {"positions": 10**9}}
NO_ANSWER = {"answers": [], "layout": None, "value": None, "lower": None}


def edited(source, folder, **changes):
    shutil.copytree(RELEASED / source, folder, dirs_exist_ok=True)
    path = folder / "checkpoint.json"
    path.write_text(json.dumps(stored(path) | changes))
    return folder


@pytest.mark.parametrize("upper", [26, 35, 40])
def test_a_bound_by_counting_is_worked_out_again(upper, tmp_path):
    result = solve(build_instance(SMALL, objective="max-r"), out=edited("checkpoint", tmp_path, upper=upper))
    assert (result["status"], result["value"]) == ("optimal", 42)


def test_a_bound_that_its_history_does_not_lead_to_is_dropped(tmp_path, capsys):
    evidence = {"lower": {"kind": "witness", "engine": "search"}, "upper": LONG_SEARCH}
    folder = edited("checkpoint", tmp_path, upper=35, status="optimal", evidence=evidence, seconds=100)
    assert solve(build_instance(SMALL, objective="max-r"), out=folder, progress=True)["value"] == 42
    assert "checkpoint.json, with its answers only" in capsys.readouterr().err


def test_an_answer_overrules_a_stored_bound_and_the_file_is_named(tmp_path):
    evidence = {"lower": {"kind": "witness", "engine": "search"}, "upper": LONG_SEARCH}
    history = [{"seconds": 1, "engine": "search", "side": "upper", "value": 36}]
    folder = edited("checkpoint", tmp_path, upper=36, evidence=evidence, history=history, seconds=100)
    instance = build_instance(SMALL, objective="max-r")
    result = solve(instance, out=folder, start_from=RELEASED / "result/result.json")
    assert (result["status"], result["value"], result["upper"]) == ("optimal", 42, 42)
    assert str(folder / "checkpoint.json") in result["notes"][0]
    assert 36 not in [change["value"] for change in result["history"]]


@pytest.mark.parametrize(
    ("seconds", "positions", "status"),
    [(0.4, 10**9, "optimal"), (100, 1, "optimal"), (100, 10**9, "infeasible")],
)
def test_only_a_refutation_that_took_time_is_inherited(seconds, positions, status, tmp_path):
    evidence = dict.fromkeys(("lower", "upper"), LONG_SEARCH | {"details": {"positions": positions}})
    claim = NO_ANSWER | {"status": "infeasible", "upper": None, "evidence": evidence, "history": []}
    folder = edited("checkpoint", tmp_path, seconds=seconds, **claim)
    assert solve(build_instance(SMALL, objective="max-r"), out=folder)["status"] == status


def test_a_finished_count_overrules_a_stored_number_of_answers(tmp_path):
    instance = build_instance(SMALL, objective="count", search_mode="exhaustive", scan_order="rows")
    solve(instance, out=tmp_path, max_positions=5000)
    path = tmp_path / "checkpoint.json"
    path.write_text(json.dumps(stored(path) | {"found": 10**9, "lower": 10**9}))
    result = solve(instance, out=tmp_path)
    assert result["count"] == 7264
    assert str(path) in result["notes"][0]
