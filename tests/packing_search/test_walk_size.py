import pytest
from searching import packing, search

from gridproof import InputError, build_instance


@pytest.mark.parametrize(
    ("keys", "order", "millions"),
    [
        ({"board": "12x11"}, "quadrants", 15),
        ({"board": "7x7", "pieces": "tetrominoes"}, "halves", 3),
        ({"board": "10x5", "pieces": list("FILNPTUVWY"), "sets": 1, "contact": "any"}, "halves", 3),
    ],
)
def test_the_estimate_is_near_the_walk_and_claims_nothing(keys, order, millions):
    puzzle = packing(objective="count", **keys)
    walked = search(puzzle, search_mode="exhaustive", scan_order=order)["positions"]
    result = search(puzzle, search_mode="estimate", scan_order=order, max_positions=millions * 10**6)
    size = result["walk_estimate"]
    assert size["value"] == pytest.approx(walked, rel=0.25)
    assert size["low"] < size["value"] < size["high"] and size["processor_seconds"] > 0
    assert (result["status"], result["count"]) == ("unknown", None)


def test_a_target_prunes_the_tree_that_is_sampled():
    puzzle = packing(objective="min-r", board="7x7", pieces="tetrominoes")
    tight, loose = (
        search(puzzle, search_mode="estimate", target=target, max_positions=3 * 10**6)["walk_estimate"][
            "value"
        ]
        for target in (0, 100)
    )
    assert tight < loose / 2


def test_only_a_packing_can_be_estimated():
    with pytest.raises(InputError, match="`estimate` is for `puzzle: packing` only"):
        build_instance(puzzle="crosses", seed="XX", search_mode="estimate")
