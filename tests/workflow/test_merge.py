import json
import shutil

import pytest
from brute_force import solve_plainly
from commands import stored

from gridproof import build_instance, solve
from gridproof.pipeline.engines.contract import Part
from gridproof.pipeline.loop import runner
from gridproof.pipeline.store.results import sealed
from gridproof.pipeline.workflow.merge import merge_and_save, merge_parts

PACKING = {"puzzle": "packing", "board": "4x3", "pieces": {"A": "XX", "B": "XX/X."}, "threads": 1, "parts": 3}
CROSSES = {"puzzle": "crosses", "objective": "count", "seed": "XX/X.", "threads": 1, "parts": 3}


def solve_in_parts(folder, keys):
    instance = build_instance(keys | {"time_limit": 200})
    for number in range(3):
        runner.solve(instance, runner.Options(folder / f"parts/{number}", part=Part(number, 3)))
    return instance


def alter(folder, **fields):
    path = folder / "parts/1/result.json"
    path.write_text(json.dumps(sealed(stored(path) | fields)))


def change_a_digit(folder):
    path = folder / "parts/1/result.json"
    path.write_text(path.read_text().replace('"positions": ', '"positions": 1'))


@pytest.mark.parametrize("engine", ["auto", "sat"])
def test_parts_count_as_the_whole_does(tmp_path, engine):
    instance = solve_in_parts(tmp_path, PACKING | {"objective": "count", "engine": engine})
    merged = merge_parts(instance, tmp_path)
    assert merged["count"] == len(solve_plainly(instance.puzzle)) > 0
    assert merged["count_distinct"] == solve(instance, engine="search")["count_distinct"]


@pytest.mark.parametrize("engine", ["auto", "sat", "ilp"])
def test_parts_prove_the_optimum_together(tmp_path, engine):
    instance = solve_in_parts(tmp_path, PACKING | {"objective": "max-r", "engine": engine})
    merged = merge_parts(instance, tmp_path)
    best = max(value for value, _ in solve_plainly(instance.puzzle))
    assert (merged["status"], merged["lower"], merged["upper"]) == ("optimal", best, best)
    assert len(merged["evidence"]["upper"]["details"]["parts"]) == 3


def test_heuristic_parts_prove_nothing(tmp_path):
    keys = {"objective": "max-crosses", "search_mode": "heuristic", "engine": "search", "max_positions": 5000}
    merged = merge_parts(solve_in_parts(tmp_path, CROSSES | keys), tmp_path)
    assert (merged["status"], merged["upper"]) == ("feasible", None)


def test_the_census_and_the_gallery_survive_a_split(tmp_path):
    instance = solve_in_parts(tmp_path, CROSSES)
    merged, whole = merge_parts(instance, tmp_path), solve(instance)
    assert (merged["count"], merged["count_distinct"]) == (309, whole["count_distinct"])
    assert merged["census"] == whole["census"]
    assert sum(entry["count"] for entry in merged["gallery"]) == 309


FAULTS = {
    "edited": change_a_digit,
    "missing": lambda folder: shutil.rmtree(folder / "parts/1"),
    "repeated": lambda folder: shutil.copy(folder / "parts/0/result.json", folder / "parts/1"),
    "stale": lambda folder: alter(
        folder, instance=stored(folder / "parts/1/result.json")["instance"] | {"random_seed": 1}
    ),
    "divided differently": lambda folder: alter(
        folder, cover={"scheme": "x", "fingerprint": "0", "units": 9}
    ),
    "unfinished": lambda folder: alter(
        folder, status="feasible", count=None, upper=None, stopped_by="time_limit"
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("objective", ["count", "max-crosses"])
def test_a_gap_in_the_cover_leaves_the_question_open(tmp_path, objective, fault):
    instance = solve_in_parts(tmp_path, CROSSES | {"objective": objective})
    assert merge_parts(instance, tmp_path)["status"] == "optimal"
    FAULTS[fault](tmp_path)
    merged = merge_parts(instance, tmp_path)
    assert (merged["status"], merged["upper"], merged["count"]) == ("feasible", None, None)


def test_a_finished_part_is_not_solved_again_under_a_longer_limit(tmp_path):
    solve_in_parts(tmp_path, CROSSES)
    longer = build_instance(CROSSES | {"time_limit": 900})
    for number in range(3):
        again = runner.solve(longer, runner.Options(tmp_path / f"parts/{number}", part=Part(number, 3)))
        assert again["positions"] == 0
    assert merge_parts(longer, tmp_path)["count"] == 309


def test_a_part_never_takes_over_the_count_of_another_division(tmp_path):
    instance = solve_in_parts(tmp_path, CROSSES)
    assert solve(instance, out=tmp_path / "parts/0")["count"] == 309


def test_a_merge_with_a_gap_does_not_replace_a_settled_result(tmp_path):
    instance = solve_in_parts(tmp_path, CROSSES)
    whole = merge_and_save(instance, tmp_path, None, "", print)
    shutil.rmtree(tmp_path / "parts/1")
    (tmp_path / "result.json").unlink()
    again = merge_and_save(instance, tmp_path, None, "", print)
    assert (again["count"], again["census"]) == (309, whole["census"])


def test_a_part_takes_no_answers_from_another_division(tmp_path):
    keys = {"puzzle": "packing", "objective": "count", "board": "2x1", "pieces": {"A": "XX"}, "sets": 1}
    for number in range(3):
        solve(build_instance(keys, engine="sat"), out=tmp_path / f"parts/{number}")
    instance = solve_in_parts(tmp_path, keys | {"engine": "sat", "parts": 3})
    assert sum(len(stored(path)["answers"]) for path in tmp_path.glob("parts/*/result.json")) == 1
    assert merge_parts(instance, tmp_path)["count"] == 1


@pytest.mark.parametrize("engine", ["search", "sat"])
@pytest.mark.parametrize(
    "keys",
    [
        {"board": "2x1", "copies": "any", "keep_empty": "XX"},
        {"board": "3x1", "copies": "any", "keep_empty": "..X", "given": "DD."},
        {"board": "2x1", "given": "DD"},
        {"board": "1x1", "copies": "any"},
        {"board": "2x1x1", "copies": [0, 1], "keep_empty": [[0, 0, 0], [1, 0, 0]]},
        {"board": "2x1x1"},
    ],
)
def test_a_layout_that_takes_no_choice_is_counted_by_one_part(keys, engine, tmp_path):
    count = PACKING | {"objective": "count", "sets": 1, "pieces": {"D": "XX"}, "engine": engine}
    merged = merge_parts(solve_in_parts(tmp_path, count | keys), tmp_path)
    assert (merged["count"], merged["count_distinct"]) == (1, 1)
