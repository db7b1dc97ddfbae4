"""The second program's searches, beside plain enumeration and the published figures."""

import pytest
from brute_force import count_distinct_plainly, solve_plainly
from hypothesis import example, given, settings
from hypothesis import strategies as st
from samples import crosses, packing
from strategies import tiny_crosses, tiny_packings

from gridproof.encodings.puzzle import MINIMISE
from gridproof.pipeline.second.crosses.search import CrossesSearch
from gridproof.pipeline.second.packing import budgets, search
from gridproof.pipeline.second.packing.rules import Rules, Symmetry
from gridproof.pipeline.second.packing.search import PackingSearch
from gridproof.pipeline.second.shapes import UNTURNED
from gridproof.pipeline.verify import check

NO_ANSWER = {"infeasible": True}
SOME_COUNT = {"count": 1}


def findings(question, claim, parts):
    one = (PackingSearch if question["puzzle"] == "packing" else CrossesSearch)(question, claim, parts)
    return [one.run(part) for part in range(one.parts)]


def counts(question, parts=1):
    found = findings(question, SOME_COUNT, parts)
    return sum(one.count for one in found), sum(one.count_distinct for one in found)


def values_against(question, claim, parts=1):
    """Of the answers that the search holds against the claim, each of which must be legal."""
    verdicts = [check(question, answer) for one in findings(question, claim, parts) for answer in one.answers]
    assert all(verdict.valid for verdict in verdicts)
    return {verdict.value for verdict in verdicts}


def agrees_with_enumeration(puzzle, parts):
    question, answers, sense = puzzle.describe(), solve_plainly(puzzle), puzzle.criterion.sense
    assert bool(values_against(question, NO_ANSWER, parts)) == bool(answers)
    assert counts(question, parts) == (
        len(answers),
        count_distinct_plainly(puzzle, [answer for _, answer in answers]),
    )
    if sense and answers:
        best = sense * max(sense * value for value, _ in answers)
        side = "lower" if sense == MINIMISE else "upper"
        assert values_against(question, {side: best}, parts) == set()
        assert values_against(question, {side: best - sense}, parts) == {best}


@settings(max_examples=40)
@example(packing(objective="max-pieces", board="2x2", pieces="I").puzzle, 1)
@given(tiny_packings(), st.integers(1, 5))
def test_tiny_packings(puzzle, parts):
    agrees_with_enumeration(puzzle, parts)


@settings(max_examples=6)
@given(tiny_crosses(), st.integers(1, 5))
def test_tiny_crosses(puzzle, parts):
    agrees_with_enumeration(puzzle, parts)


@pytest.mark.parametrize(
    ("keys", "count"),
    [
        ({"board": "6x6", "pieces": "L P U"}, 7_264),
        ({"board": "6x6", "pieces": "L P U", "symmetry": "central"}, 200),
        ({"board": "7x7", "pieces": "tetrominoes"}, 19_160),
        ({"board": "7x7", "pieces": "L P T U", "same_orientation": True}, 32),
        ({"board": "7x6", "pieces": "tetrominoes"}, 0),
        ({"board": "20x3", "pieces": "pentominoes", "sets": 1, "contact": "any"}, 8),
    ],
)
def test_known_counts_of_packings(keys, count):
    assert counts(packing(objective="count", **keys).puzzle.describe(), parts=3)[0] == count


@pytest.mark.parametrize(
    ("symmetry", "count"), [("none", 348), ("mirror", 36), ("central", 20), ("quarter", 4)]
)
def test_known_counts_of_the_tetrad(symmetry, count):
    assert counts(crosses(objective="count", seed="XX/XX", symmetry=symmetry).puzzle.describe())[0] == count


def test_the_parts_of_a_game_hold_each_position_once():
    question = crosses(objective="max-crosses", seed="XX/XX").puzzle.describe()
    positions = [one.positions for one in findings(question, {"upper": 23}, 5)]
    assert sum(positions) == 25_931 and min(positions) > 0


@pytest.mark.parametrize(("final", "has_order"), [("XXO/XXO/..O", True), ("XXOO", False), ("XX./..O", False)])
def test_orders(final, has_order):
    question = crosses(objective="order", final=final).puzzle.describe()
    assert bool(values_against(question, NO_ANSWER)) == has_order


@pytest.mark.parametrize("board", ["16x3", "12x4", "10x5", "8x6", "7x7"])
def test_merged_positions_lose_no_layout(board):
    """A count never merges. These boards lie on both sides of the smallest that fit."""
    question = packing(objective="any", board=board, pieces="L T W X").puzzle.describe()
    assert bool(values_against(question, NO_ANSWER, parts=3)) == bool(counts(question)[0])


@pytest.mark.parametrize(
    "keys",
    [
        {"board": "7x5", "r_at_least": 1},
        {"board": "5x7", "turns": "rotate"},
        {"board": ".XXXXX/XXXXXX/XXXXXX/XXXXXX/XXXXXX/XXXXX."},
        {"board": ".XXXX./XXXXXX/XXXXXX/XXXXXX/XXXXXX/XXXXXX"},
        {"board": "6x6", "contact": "corners", "symmetry": "central"},
        {"board": "6x5", "sets": 1},
    ],
)
def test_choosing_one_image_loses_no_layout(keys, monkeypatch):
    """The boards are wide enough for the corner's budget. The other count adds up every layout."""
    question = packing(objective="count", pieces="L P U", **keys).puzzle.describe()
    count, _ = counts(question)
    monkeypatch.setattr(Rules, "symmetries", lambda _: [Symmetry(UNTURNED, swaps_sets=False)])
    assert counts(question) == (count, count) and count > 0


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"board": "6x6", "pieces": "L P U", "r_at_least": 34}, (64, 6)),
        ({"board": "7x7", "pieces": "tetrominoes", "r_at_least": 100}, (280, 21)),
    ],
)
def test_prices_lose_no_layout(keys, expected, monkeypatch):
    question = packing(objective="count", **keys).puzzle.describe()
    monkeypatch.setattr(budgets, "LEAST_PRICED", 0)
    priced = counts(question, parts=2)
    monkeypatch.setattr(search, "losses_of", lambda *_: None)
    assert priced == counts(question) == expected
