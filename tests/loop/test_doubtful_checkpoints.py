"""A checkpoint is a file that anything may have happened to. One of format 1 has no seal."""

import json
import shutil
from pathlib import Path

import pytest
from commands import stored

from gridproof import build_instance, solve

RELEASED = Path(__file__).parents[1] / "released/40525f3/results"
SMALL = {"puzzle": "packing", "board": "6x6", "pieces": ["L", "P", "U"], "engine": "search", "threads": 1}
CORNER = {"puzzle": "crosses", "objective": "count", "seed": "XX/X.", "engine": "search", "threads": 1}
EXHAUSTIVE = {
    "lower": {"kind": "witness", "engine": "search"},
    "upper": {"kind": "exhaustive", "engine": "search"},
}


def edit(folder, **changes):
    path = folder / "checkpoint.json"
    path.write_text(json.dumps(stored(path) | changes))


@pytest.mark.parametrize("changes", [{"upper": 26}, {"upper": 40}, {"upper": 35, "evidence": EXHAUSTIVE}])
def test_a_bound_that_neither_counting_nor_its_history_gives_is_dropped(changes, tmp_path):
    shutil.copy(RELEASED / "checkpoint/checkpoint.json", tmp_path)
    edit(tmp_path, **changes)
    result = solve(build_instance(SMALL, objective="max-r"), out=tmp_path)
    assert (result["status"], result["value"]) == ("optimal", 42)


@pytest.mark.parametrize("is_released", [False, True])
def test_a_changed_digit_is_not_reported(is_released, tmp_path):
    instance = build_instance(SMALL, objective="count", search_mode="exhaustive", scan_order="rows")
    if is_released:
        shutil.copytree(RELEASED / "count", tmp_path, dirs_exist_ok=True)
    else:
        solve(instance, out=tmp_path)
        (tmp_path / "result.json").unlink()
    edit(tmp_path, count_distinct=478)
    result = solve(instance, out=tmp_path)
    assert (result["count"], result["count_distinct"]) == (7264, 477)


def test_a_finished_count_overrules_a_stored_number_of_answers(tmp_path):
    shutil.copy(RELEASED / "half-packing/checkpoint.json", tmp_path)
    edit(tmp_path, found=10**9, lower=10**9)
    result = solve(build_instance(SMALL, objective="count", scan_order="rows"), out=tmp_path)
    assert result["count"] == 7264
    assert str(tmp_path / "checkpoint.json") in result["notes"][0]


def test_a_settled_question_stays_settled_under_a_short_limit(tmp_path):
    instance = build_instance(CORNER, objective="max-crosses")
    first, second = solve(instance, out=tmp_path), solve(instance, out=tmp_path, max_positions=1)
    assert (second["status"], second["evidence"]) == ("optimal", first["evidence"])
