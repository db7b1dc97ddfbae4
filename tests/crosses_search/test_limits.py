"""Large seeds, and everything that can stop a search early."""

from random import Random

import pytest

from gridproof.encodings.crosses.rules import Crosses
from gridproof.encodings.grid import HALF_TURN, QUARTER_TURN, Turn, cells_of, normalised, shifted
from gridproof.pipeline.engines.crosses_search import tuning

TETRAD, TWO_TETRADS = "XX/XX", "XX..XX/XX..XX"


def random_seed(side, density):
    random = Random(side)
    return normalised((x, y) for x in range(side) for y in range(side) if random.random() < density)


def far_tetrads(number):
    return frozenset().union(*(shifted(cells_of(TETRAD), 40 * n, 7 * n) for n in range(number)))


def test_far_apart_parts_are_settled_one_by_one(search):
    assert search(far_tetrads(6), "max-crosses", max_positions=100_000)["upper"] == 6 * 23
    assert search(far_tetrads(6), "min-crosses", max_positions=100_000)["lower"] == 6 * 9
    result = search(far_tetrads(6), "count", max_positions=100_000)
    assert (result["count"], result["count_distinct"]) == (348**6, None)
    assert "shapes are not counted" in result["limits"][0]


@pytest.mark.parametrize("seed", ["X", "XXXX", "X.....X"])
def test_a_seed_that_is_already_complete(search, seed):
    result = search(seed, "max-crosses")
    assert (result["status"], result["value"], result["moves"]) == ("optimal", seed.count("X"), [])
    assert search(seed, "count")["count"] == 1


@pytest.mark.parametrize(("objective", "sign"), [("max-crosses", 1), ("min-crosses", -1)])
def test_a_large_seed_gets_an_answer_at_once_and_a_better_one_later(search, objective, sign):
    first, later = (search(random_seed(30, 0.2), objective, max_positions=n) for n in (1, 300_000))
    assert first["status"] == later["status"] == "feasible"
    assert sign * later["value"] > sign * first["value"]


def test_the_heuristic_finds_the_optimum_and_does_not_claim_it(search):
    result = search(TWO_TETRADS, "max-crosses", search_mode="heuristic", target=55, max_positions=5_000_000)
    assert (result["status"], result["value"], result["upper"]) == ("feasible", 55, None)
    assert result["stopped_by"] == "target"


@pytest.mark.parametrize(
    ("symmetry", "turn"), [("mirror", Turn(-1, 0, 0, 1)), ("central", HALF_TURN), ("quarter", QUARTER_TURN)]
)
def test_the_heuristic_keeps_the_symmetry_of_a_large_seed(search, symmetry, turn):
    seed = shifted(random_seed(10, 0.2), 1, 1)
    for _ in range(3):
        seed |= set(map(turn, seed))
    result = search(normalised(seed), "max-crosses", symmetry, search_mode="heuristic", max_positions=200_000)
    assert result["value"] > len(seed)


@pytest.mark.parametrize("objective", ["max-crosses", "count"])
def test_max_positions_repeats_exactly_on_any_number_of_threads(search, objective):
    runs = [
        search(random_seed(9, 0.25), objective, max_positions=200_000, threads=threads, time_limit=0.001)
        for threads in (1, 2, 3)
    ]
    assert len({str([run[key] for key in ("answers", "positions", "found")]) for run in runs}) == 1
    assert runs[0]["stopped_by"] == "max_positions"
    assert 200_000 <= runs[0]["positions"] < 220_000


def test_stop_after_shows_a_second_answer_and_claims_no_count(search):
    result = search(TETRAD, "count", stop_after=2)
    assert (result["status"], result["count"], result["found"]) == ("feasible", None, 2)
    assert len(result["answers"]) == 2
    assert search("XXXX", "count", stop_after=2)["count"] == 1


@pytest.mark.parametrize("objective", ["max-crosses", "min-crosses", "count"])
def test_growth_past_the_size_limit_is_reported_and_proves_nothing(search, objective):
    result = search(TETRAD, objective, size_limit=18, max_positions=200_000)
    assert (result["status"], result["count"]) == ("feasible", None)
    assert "size_limit" in result["limits"][0]
    enough = search(TETRAD, objective, size_limit=19)
    assert (enough["status"], enough.get("limits")) == ("optimal", None)


def test_a_grid_that_is_too_small_grows(search, monkeypatch):
    monkeypatch.setattr(tuning, "FIRST_MARGIN", 4)
    assert search(TETRAD, "count")["count"] == 348
    assert search(TETRAD, "max-crosses")["upper"] == 23


def test_a_grid_that_cannot_grow_is_reported_and_proves_nothing(search, monkeypatch):
    monkeypatch.setattr(tuning, "FIRST_MARGIN", 4)
    result = search(TETRAD, "count", memory_limit_mb=0)
    assert result["count"] is None
    assert any("edge" in sentence for sentence in result["limits"])


def test_the_tree_takes_over_when_the_walk_has_no_memory(search):
    result = search(TETRAD, "count", memory_limit_mb=0)
    assert result["count"] == 348
    assert any("plain enumeration" in sentence for sentence in result["limits"])


def test_a_long_gallery_keeps_the_largest_the_smallest_and_the_symmetric(search, monkeypatch):
    monkeypatch.setattr("gridproof.encodings.crosses.census.GALLERY_SIZE", 21)
    result = search(TETRAD, "count")
    gallery, census = result["gallery"], result["census"]
    assert len(gallery) == 21 < result["count_distinct"]
    assert (gallery[-1]["size"], gallery[0]["size"]) == (census[0]["size"], census[-1]["size"])
    mirrored = sum(entry["count"] for entry in gallery if "mirror" in entry["symmetry"])
    assert mirrored == sum(row["mirror"] for row in census)


def test_order_names_the_crosses_that_cannot_be_played(search):
    result = search(Crosses("order", cells_of("XX"), added=cells_of("..OO...O")))
    assert (result["status"], result["unplayable"]) == ("infeasible", [[3, 0], [7, 0]])
    assert "four or more: (3, 0)" in result["reason"]
    assert "row of three: (7, 0)" in result["reason"]
