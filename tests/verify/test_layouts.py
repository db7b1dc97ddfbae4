from dataclasses import replace

import pytest
from brute_force import solve_plainly
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import LAYOUT_109, packing
from strategies import general_packings, tiny_packings

from gridproof.encodings.packing import Placement
from gridproof.encodings.packing.placements import in_order
from gridproof.pipeline.verify import check

SMALL = {"board": "4x3", "pieces": {"D": "XX", "M": "X"}}
KINGS = {"board": "3x3", "sets": 1, "pieces": {"K": "X"}, "copies": 2}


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


@pytest.mark.parametrize(
    ("layout", "keys", "error", "cells"),
    [
        ("K.K/.../K.K", {}, "repeated piece: the set has 2 of K", {(0, 0), (2, 0), (0, 2), (2, 2)}),
        ("K../.../...", {}, "missing piece: K needs 2 copies, and has 1", set()),
        ("KK./.../...", {}, "contact: K at (0, 0) and K at (1, 0)", {(0, 0), (1, 0)}),
        ("K.K/.../...", {"cover": ".X"}, "cover: no piece covers (1, 0)", {(1, 0)}),
        ("K.K/.../...", {"keep_empty": "XX"}, "keep_empty: (0, 0)", {(0, 0)}),
        ("K.K/.../...", {"row_counts": "? 1 ?"}, "row_counts: row y = 1 has 0", {(0, 1), (1, 1), (2, 1)}),
        (".K./K../...", {"empty": "connected", "contact": "any"}, "empty: ", {(0, 0)}),
    ],
)
def test_copies_and_clues(layout, keys, error, cells):
    judged = verdict(layout, **KINGS | keys)
    assert len(judged.errors) == 1 and judged.errors[0].startswith(error)
    assert judged.cells == [cells]


def king(x, y, **changes):
    return {"piece": "K", "set": 1, "cells": [[x, y]]} | changes


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        ({"placements": [king(0, 0), king(0, 0)]}, "overlap: K"),
        ({"placements": [king(0, 0), king(-2, 0)]}, "board: 'K' covers (-2, 0)"),
        ({"placements": [king(0, 0), king(2, 0, set=3)]}, "sets: K of set 3"),
        ({"placements": [king(0, 0), king(2, 0, set=True)]}, "form: placement 2 has no `set`"),
        ({"placements": [king(0, 0, cells=[[0, 0], [0, 0]])]}, "form: placement 1 lists a cell twice"),
        ({"placements": [king(0, 0, cells=[])]}, "form: placement 1 has no `cells`"),
        ({"placements": ["K"]}, "form: placement 1 has no `piece`"),
        ({"placements": "K"}, "form: `placements` must be a list"),
        ({"placements": [king(0, 0), king(2, 0)], "layout": ["K..", "...", "K.."]}, "form: `layout` and"),
    ],
)
def test_wrong_placements(answer, error):
    assert check(packing(**KINGS).puzzle.describe(), answer).errors[0].startswith(error)


def test_a_verdict_carries_the_measures_of_a_layout():
    judged = verdict(LAYOUT_109)
    assert (judged.r, judged.free_region, judged.distances["X"], judged.terms["covered"]) == (109, 5, 3, 120)
    assert sum(distance**2 for distance in judged.distances.values()) == 109
    assert (verdict("K.K/.../...", **KINGS).r, verdict("K../.../...", **KINGS).free_region) == (None, None)


@settings(max_examples=100)
@given(tiny_packings() | general_packings(), st.randoms(use_true_random=True))
def test_it_accepts_exactly_what_plain_enumeration_finds(puzzle, random):
    question, truth = puzzle.describe(), solve_plainly(puzzle)
    for value, answer in truth[:10]:
        for form in ("layout", "placements"):
            assert answer[form] is None or check(question, {form: answer[form]}) == (True, value, [])
    legal = [puzzle.placements_in(answer) for _, answer in truth]
    free = replace(puzzle, turns="free", keep_empty=frozenset())
    places = [Placement(*key, cells) for key in puzzle.stock for cells in free.places(*key)]
    for _ in range(30 if places else 0):
        pieces = [piece for piece in random.choice(legal or [()]) if random.random() < 0.8]
        pieces += random.choices(places, k=random.randint(0, 2))
        assert check(question, puzzle.answer_of(pieces)).valid == (in_order(pieces) in legal)
