"""An exhaustive search or a sampled count that is stopped carries on from where it was."""

import numpy as np
import pytest
from commands import press_ctrl_c, started, stored, wait_for

from gridproof import build_instance, solve
from gridproof.pipeline.engines.contract import Part
from gridproof.pipeline.loop import runner, saving
from gridproof.pipeline.store import saved_searches

WALK = {"puzzle": "packing", "board": "6x6", "pieces": ["L", "P", "U"], "scan_order": "quadrants"}
CROSSES = {"puzzle": "crosses", "seed": "XX/XX", "objective": "count"}
QUESTIONS = {
    "count": WALK | {"objective": "count"},
    "central count": WALK
    | {"objective": "count", "symmetry": "central", "board": "7x6", "scan_order": "corners"},
    "optimum": WALK | {"objective": "max-r", "keep": 3},
    "most pieces": WALK | {"objective": "max-pieces", "board": "5x5", "scan_order": "rows"},
    "merged layers": WALK | {"board": "7x6", "pieces": "tetrominoes"},
    "crosses by exchanges": CROSSES,
    "crosses by the tree": CROSSES | {"memory_limit_mb": 1, "seed": "XX.X/XX.."},
    "islands": CROSSES | {"objective": "max-crosses", "seed": "XX" + "." * 30 + "XX/XX" + "." * 30 + "X."},
}
OUTCOME = ("status", "value", "lower", "upper", "count", "count_distinct", "census")


@pytest.fixture(autouse=True)
def _mark_every_step(monkeypatch):
    monkeypatch.setattr(saved_searches, "REST_AFTER_DESCRIBING", 0)


def run(keys, folder, part, **settings):
    instance = build_instance(keys, engine="search", search_mode="exhaustive", threads=1, **settings)
    return runner.solve(instance, runner.Options(folder, part=part))


def outcome(result):
    values = [answer["value"] for answer in result["answers"]]
    shapes = [(entry["size"], entry["count"]) for entry in result.get("gallery", [])]
    return [result.get(field) for field in OUTCOME], values, shapes


@pytest.mark.parametrize(
    ("name", "part"),
    [*((name, Part()) for name in QUESTIONS), ("count", Part(1, 2)), ("crosses by exchanges", Part(1, 2))],
)
def test_short_runs_come_to_what_one_long_run_does(name, part, tmp_path):
    whole = run(QUESTIONS[name], None, part, max_positions=10**9)
    for runs in range(1, 40):  # noqa: B007
        result = run(QUESTIONS[name], tmp_path, part, max_positions=whole["positions"] // 10)
        if result["stopped_by"] == "settled":
            break
    assert runs >= 3
    assert outcome(result) == outcome(whole)
    assert result.get("cover") == whole.get("cover")
    assert not (tmp_path / saved_searches.SEARCHES_FILE).exists()


@pytest.mark.parametrize(
    "board",
    ["7x7", pytest.param("8x7", marks=pytest.mark.slow), pytest.param("12x12", marks=pytest.mark.slow)],
    ids=["tight", "roomy", "sparse"],
)
def test_a_sampled_count_adds_passes_to_those_of_earlier_runs(board, tmp_path):
    keys = {"puzzle": "packing", "objective": "count", "board": board, "pieces": "tetrominoes"}
    instance = build_instance(keys, engine="search", search_mode="heuristic", threads=1)
    whole = solve(instance, max_positions=500_000)["estimate"]
    first = solve(instance, out=tmp_path, max_positions=250_000)["estimate"]
    assert first["samples"] < whole["samples"]
    # A pass that is cut off is made again, so the rest is found by trying ever longer runs.
    for positions in range(25_000, 250_000, 5_000):
        estimate = solve(instance, out=tmp_path, max_positions=positions)["estimate"]
        assert estimate["samples"] >= first["samples"]
        if estimate["samples"] >= whole["samples"]:
            break
    assert estimate == whole


def test_a_saved_search_waits_out_other_settings_and_survives_more_memory(tmp_path):
    whole = run(QUESTIONS["count"], None, Part(), max_positions=10**9)
    run(QUESTIONS["count"], tmp_path, Part(), max_positions=whole["positions"] * 8 // 10)
    run(QUESTIONS["count"], tmp_path, Part(), max_positions=2000, symmetry_breaking=False)
    assert len(list(tmp_path.glob("set-aside/*/places.npz"))) == 1
    rest = run(QUESTIONS["count"], tmp_path, Part(), memory_limit_mb=3000)
    assert outcome(rest) == outcome(whole)
    assert rest["positions"] < whole["positions"] / 2


def test_no_flipped_bit_gives_a_traceback_or_another_search(tmp_path):
    original = saved_searches.SavedSearches(tmp_path, "question")
    original.mark("walk", lambda: {"units": np.arange(5)}, [])
    original.save()
    data = original.path.read_bytes()
    for index in range(len(data)):
        original.path.write_bytes(data[:index] + bytes([data[index] ^ 1 << index % 8]) + data[index + 1 :])
        damaged = saved_searches.SavedSearches(tmp_path, "question")
        damaged.open([], lambda _: None)
        assert not damaged.by_name or damaged.by_name["walk"]["units"].tolist() == [0, 1, 2, 3, 4]


def test_a_saved_search_brings_back_the_answers_that_it_has_passed(tmp_path):
    keys = {"puzzle": "packing", "board": "20x3", "sets": 1, "contact": "any", "cover": "all", "keep": 100}
    nearly_all = run(keys, None, Part(), max_positions=10**9)["positions"] * 9 // 10
    assert run(keys, tmp_path, Part(), max_positions=nearly_all)["answers"]
    for name in ("checkpoint.json", "result.json"):
        (tmp_path / name).unlink()
    assert len(run(keys, tmp_path, Part())["answers"]) == 8


def test_a_finished_part_that_is_run_again_keeps_all_that_the_merge_needs(tmp_path):
    keys = {"puzzle": "packing", "objective": "count", "board": "4x4", "pieces": "dominoes", "copies": "any"}
    first, again = (run(keys | {"sets": 1, "contact": "any"}, tmp_path, Part(0, 2)) for _ in range(2))
    assert first.keys() <= again.keys()


def test_the_search_is_on_disk_before_the_run_ends(tmp_path, monkeypatch):
    """As it must be after `kill -9`."""
    monkeypatch.setattr(saving, "SECONDS_BETWEEN_SEARCH_SAVES", 0)
    monkeypatch.setattr(runner.Runner, "_finish", lambda _: None)
    run(QUESTIONS["count"], tmp_path, Part(), max_positions=6000)
    monkeypatch.undo()
    rest, whole = (run(QUESTIONS["count"], folder, Part()) for folder in (tmp_path, None))
    assert rest["count"] == 7264
    assert rest["positions"] < whole["positions"] - 4000


def test_ctrl_c_saves_the_search(tmp_path):
    file = tmp_path / "large.yaml"
    file.write_text(
        "{puzzle: packing, board: 9x9, pieces: [L, P, U, T], objective: count, scan_order: rows,"
        " search_mode: exhaustive, symmetry_breaking: false}"
    )
    with started("solve", file, "--engine", "search", "--threads", 1, "--out", tmp_path) as process:
        wait_for(lambda: "found" in process.stderr.readline())
        press_ctrl_c(process)
        assert process.wait() == 130
    assert stored(tmp_path / "result.json")["stopped_by"] == "interrupted"
    assert (tmp_path / saved_searches.SEARCHES_FILE).exists()


def test_saving_does_not_grow_with_the_square_of_the_answers(tmp_path, monkeypatch):
    """On a clock where a save takes a second, and finding an answer no time."""
    saves, save = [], saving.Saver.save
    monkeypatch.setattr(saving, "monotonic", lambda: len(saves))
    monkeypatch.setattr(
        saving.Saver, "save", lambda *given, **named: saves.append(1) or save(*given, **named)
    )
    result = run(QUESTIONS["count"], tmp_path, Part(), keep=1000)
    assert len(stored(tmp_path / "result.json")["answers"]) == len(result["answers"]) == 1000
    assert len(saves) == saving.FREE_SAVES + 1
