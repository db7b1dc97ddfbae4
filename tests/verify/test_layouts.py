from dataclasses import replace

import pytest
from brute_force import solve_plainly
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import LAYOUT_109, packing
from strategies import tiny_packings

from gridproof.encodings.packing import Placement
from gridproof.pipeline.verify import check

SMALL = {"board": "4x3", "pieces": {"D": "XX", "M": "X"}}


def verdict(layout, **keys):
    rows = layout.split("/") if isinstance(layout, str) else layout
    return check(packing(**keys).puzzle.describe(), {"layout": rows})


@pytest.mark.parametrize(
    ("objective", "value"),
    [
        ("any", None),
        ("count", None),
        ("min-r", 109),
        ("max-r", 109),
        ("max-pieces", 24),
        ("max-free-region", 5),
    ],
)
def test_the_value_is_recomputed(objective, value):
    assert verdict(LAYOUT_109, objective=objective) == (True, value, [])


@pytest.mark.parametrize(
    ("layout", "keys", "error"),
    [
        ("DD.M/..../dd.m/....", {}, "board: the layout has 4 rows"),
        ("DD.M/...../dd.m", {}, "board: row y = 1 has 5 cells"),
        ("DD.M/..../dd.m", {"board": "XXX./XXXX/XXXX"}, "board: 'M' covers (3, 0)"),
        ("DD.M/.?../dd.m", {}, "unknown piece: '?' at (1, 1)"),
        ("DD.M/..../dd..", {}, "missing piece: m"),
        ("DD.M/D.../dd.m", {}, "shape: the cells marked D, (0, 0), (1, 0), (0, 1)"),
        ("DD.M/dd.m/...M", {}, "repeated piece: M is placed 2 times, at (3, 0), (3, 2)"),
        ("D..M/D.../dd.m", {"turns": "fixed"}, "turns: D at (0, 0), (0, 1)"),
        ("DD../..M./dd.m", {}, "contact: D at (1, 0) and M at (2, 1) are in one set and touch at a corner"),
        ("DD.M/..../ddm.", {"contact": "corners"}, "contact: d at (1, 2) and m at (2, 2)"),
        ("DD.M/..../...m", {"sets": 1}, "sets: m at (3, 2)"),
        ("DD.M/..../dd.m", {"given": "..../...M"}, "given: M must stay where it is given, at (3, 1)"),
        ("DD.M/..../dd.m", {"given": "dd"}, "given: d must stay"),
        ("DD.M/d.../d..m", {"same_orientation": True}, "same_orientation: D at (0, 0), (1, 0) and d"),
        ("DD.M/..../dd.m", {"distances": {"M": [2, 3]}}, "distances: M at (3, 0) and m at (3, 2)"),
        ("DD.M/..../dd.m", {"r_at_most": 1}, "r_at_most: r is 2"),
        ("DD.M/..../dd.m", {"r_at_least": 3}, "r_at_least: r is 2"),
        ("DD.M/m.../..dd", {"symmetry": "central"}, "symmetry: M at (3, 0) and m at (0, 1)"),
    ],
)
def test_each_mistake_gives_one_error_with_its_rule_and_cells(layout, keys, error):
    valid, value, errors = verdict(layout, **SMALL | keys)
    assert (valid, value, len(errors)) == (False, None, 1)
    assert errors[0].startswith(error)


def test_a_flip_is_not_a_rotation():
    keys = {"board": "3x2", "pieces": {"S": "XX./.XX"}, "sets": 1}
    assert verdict(".SS/SS.", **keys).valid
    assert not verdict(".SS/SS.", turns="rotate", **keys).valid


def test_a_hole_is_no_part_of_the_free_region():
    keys = {"pieces": {"M": "X"}, "sets": 1, "objective": "max-free-region"}
    assert verdict("M.....", board="XXX.XX", **keys).value == 2


def test_the_half_turn_is_about_the_board_and_not_its_picture():
    assert verdict(".M.m", board=".XXX", pieces={"M": "X"}, symmetry="central").valid


@settings(max_examples=80, derandomize=True, deadline=None)
@given(tiny_packings(), st.randoms(use_true_random=True))
def test_it_accepts_exactly_what_plain_enumeration_finds(puzzle, random):
    question = puzzle.describe()
    values = {tuple(answer["layout"]): value for value, answer in solve_plainly(puzzle)}
    for layout in list(values)[:20]:
        assert check(question, {"layout": layout}) == (True, values[layout], [])
    free = replace(puzzle, turns="free")
    places = {letter: list(free.places(letter)) for letter in puzzle.pieces}
    for _ in range(30):
        answer = puzzle.answer_of(
            Placement(letter, colour, random.choice(places[letter]))
            for letter in places
            for colour in range(puzzle.sets)
            if places[letter]
        )
        assert check(question, {"layout": answer["layout"]}).valid == (tuple(answer["layout"]) in values)
