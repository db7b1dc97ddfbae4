from collections import deque

import numpy as np
import pytest
from searching import packing, search

import gridproof
from benchmarks.training import Learner, train
from gridproof.pipeline.engines.packing_search.weights import NETWORK_FEATURES, NETWORK_FILE


def without_times(result):
    return {key: result[key] for key in ("value", "answers", "positions", "layers", "stopped_by")}


def test_a_work_limit_repeats_exactly_on_any_number_of_threads():
    puzzle = packing(board="13x12", objective="min-r")
    one, two, other_seed = (
        search(puzzle, max_positions=300_000, threads=threads, random_seed=seed)
        for threads, seed in [(1, 5), (2, 5), (2, 6)]
    )
    assert without_times(one) == without_times(two)
    assert one["answers"] != other_seed["answers"]


def test_a_spent_beam_proves_nothing():
    puzzle = packing(board="7x6", pieces="tetrominoes")
    result = search(puzzle, search_mode="heuristic", beam_width=5, max_positions=5000)
    assert (result["status"], result["stopped_by"]) == ("unknown", "max_positions")
    assert 5000 <= result["positions"] < 6000


def test_each_layer_keeps_to_the_width_and_accounts_for_its_positions():
    result = search(packing(board="13x13"), beam_width=40)
    layers = result["layers"]
    assert [layer["pieces"] for layer in layers] == list(range(1, 25))
    assert max(layer["kept"] for layer in layers) == 40
    assert all(layer["rated"] >= layer["dead"] + layer["merged"] + layer["kept"] for layer in layers)


def test_the_memory_limit_narrows_the_beam_and_says_so():
    result = search(packing(board="13x13"), beam_width=10**6, memory_limit_mb=1)
    assert max(layer["kept"] for layer in result["layers"]) < 1000
    assert "1 MB" in result["limits"][0]


@pytest.mark.slow  # these boards need kernels that no other test compiles
@pytest.mark.parametrize(
    "keys",
    [
        {"board": "30x30", "objective": "min-r"},
        {"board": "40x3", "objective": "max-pieces"},
        {"board": "18x18", "objective": "max-r", "symmetry": "central"},
    ],
    ids=lambda keys: keys["objective"],
)
def test_large_and_long_boards_get_a_layout(keys):
    assert search(packing(**keys), max_positions=200_000)["value"] is not None


def test_training_writes_a_network_like_the_shipped_one(tmp_path, monkeypatch):
    monkeypatch.setattr("benchmarks.training.FIRST_WIDTH", 10)
    monkeypatch.setattr("benchmarks.training.LAST_WIDTH", 10)
    monkeypatch.setattr("benchmarks.training.EXAMPLES", 60)
    train(rounds=6, seed=1, threads=1, out=tmp_path / "network.npz")
    with np.load(tmp_path / "network.npz") as trained, np.load(NETWORK_FILE) as shipped:
        assert {name: array.shape for name, array in trained.items()} == {
            n: a.shape for n, a in shipped.items()
        }
        assert all(np.isfinite(array).all() and array.any() for array in trained.values())


def test_the_learner_comes_to_rank_positions_by_their_children():
    random = np.random.default_rng(0)
    features = random.normal(size=(2000, NETWORK_FEATURES)).astype(np.float32)
    totals = np.abs(features[:, 10]) - features[:, 11]  # no linear rating can give the first term
    learner = Learner(features, np.zeros(NETWORK_FEATURES), random)
    for _ in range(300):
        learner.learn(deque([np.column_stack([features, totals])]), rate=0.01)
    network = learner.network()
    hidden = np.maximum(features @ network["inputs"] + network["bias"], 0)
    ratings = np.column_stack([hidden, features]) @ network["output"]
    assert np.corrcoef(ratings, totals)[0, 1] > 0.9 > np.corrcoef(-features[:, 11], totals)[0, 1]


@pytest.mark.parametrize(
    "keys",
    [
        {"objective": "count", "board": "6x6", "pieces": "L P U"},
        {"objective": "any", "board": "6x6", "pieces": "L P U", "given": "....../.PP.../.PP.../.P...."},
        {"objective": "any", "board": "12x12", "max_positions": 5000},
    ],
    ids=["the walk could finish first", "a dead start", "no pass ends"],
)
def test_a_run_with_a_beam_width_reports_its_layers(keys):
    instance = gridproof.build_instance(keys, puzzle="packing", beam_width=500, engine="search", threads=1)
    assert gridproof.solve(instance)["layers"][0]["rated"] > 0


def test_max_passes_ends_the_beam_and_wide_passes_are_listed():
    puzzle = packing(board="7x6", pieces="tetrominoes")
    result = search(puzzle, search_mode="heuristic", beam_width=10_000, max_passes=1, scan_order="rows")
    assert (result["status"], result["stopped_by"]) == ("unknown", "spent")
    deepest = max(layer["pieces"] for layer in result["layers"] if layer["kept"])
    assert result["passes"] == [
        {"scan_order": "rows", "goal": None, "width": 10_000, "random_seed": 0, "pieces": deepest}
    ]


def test_the_polish_ends_with_the_last_pass():
    puzzle = packing(objective="max-free-region", board="7x7", pieces=list("LPTU"))
    result = search(puzzle, search_mode="heuristic", max_passes=2, beam_width=2000, max_positions=2 * 10**6)
    assert (result["status"], result["stopped_by"]) == ("feasible", "spent")
