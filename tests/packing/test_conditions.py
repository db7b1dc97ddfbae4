"""How conditions and the other rules of a setter are read, and what the verifier says when one fails."""

import pytest
from samples import packing

import gridproof
from gridproof.pipeline.config import load_instance
from gridproof.pipeline.config.conditions import DEEPEST
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.verify import check

KINGS = {"board": "3x3", "pieces": {"K": "X"}, "copies": "any", "sets": 2}
CORNER = {"cells": [[0, 0]], "covered": 1}
KING_IN_THE_CORNER = {"placed": {"piece": "K", "cells": [[0, 0]]}}


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("{cells: [[0, 3]], covered: 1}", "cell (0, 3) is off the 3x3 board"),
        ("{cells: [[0, -1]], covered: 1}", "cell (0, -1) is off the 3x3 board"),
        ("{cells: [[0, 0], [0, 0]], covered: 1}", "has cell (0, 0) twice"),
        ("{cells: [[0, 0, 0]], covered: 1}", "is not a cell of the square lattice"),
        ("{cells: [], covered: 0}", "there are no cells"),
        ("{cells: X}", "covered: missing"),
        ("{row: 3, covered: 1}", "from 0 to 2"),
        ("{row: 0, column: 0, covered: 1}", "this has `row` and `column`"),
        ("{covered: 1}", "this has none"),
        ("{row: 0, covered: [2, 1]}", "the min is above the max"),
        ("{row: 0, covered: 1, piece: Q}", "Q is not one of the pieces"),
        ("{row: 0, covered: 1, set: 3}", "from 1 to 2"),
        ("{row: 0, coverd: 1}", "did you mean `covered`?"),
        ("{placed: {piece: K, cells: [[0, 0], [1, 0]]}}", "piece K cannot lie on these cells"),
        ("{not: {row: 0, covered: 1}, set: 1}", "not `not`"),
        ("{any: {row: 0, covered: 1}}", "put `-` before it"),
        ("{all: [{not: 5}]}", "expected `key: value` lines"),
        ("{not: " * DEEPEST + "{row: 0, covered: 1}" + "}" * DEEPEST, f"the limit is {DEEPEST}"),
    ],
)
def test_a_malformed_condition_is_named_with_its_line(tmp_path, condition, message):
    file = tmp_path / "puzzle.yaml"
    file.write_text(
        f"puzzle: packing\nboard: 3x3\npieces: {{K: X}}\nrequire:\n- {{row: 0, covered: 1}}\n- {condition}\n"
    )
    with pytest.raises(InputError) as refusal:
        load_instance(file)
    assert "condition 2 (line 6)" in str(refusal.value) and message in str(refusal.value)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (
            {"require": [CORNER, CORNER | {"set": 2}]},
            "condition 2 fails: the area (0, 0) has 0 cells covered by set 2",
        ),
        ({"require": [{"row": 0, "covered": [0, 1]}]}, "row y = 0 has 2 covered cells, and must have 0 to 1"),
        ({"require": [{"not": KING_IN_THE_CORNER}]}, "K must not lie at (0, 0)"),
        ({"require": [{"any": [{"not": CORNER}, {"row": 1, "covered": 1}]}]}, "none of its 2 ways out"),
        ({"require": [{"all": [CORNER, {"column": 1, "covered": 1}]}]}, "column x = 1 has 0 covered cells"),
        ({"blocks": "rest"}, "blocks: a further K still fits at (0, 2)"),
        ({"blocks": {"O": "XX/XX"}}, "blocks: the shape O still fits at (0, 1), (1, 1), (0, 2), (1, 2)"),
        ({"covered": "connected"}, "covered: the covered cells at (2, 0) are cut off"),
        ({"symmetry": "diagonal"}, "k lies at (2, 0), and `diagonal` needs one at (0, 2)"),
    ],
)
def test_the_verifier_says_which_rule_fails_and_where(rule, message):
    answer = {"layout": ["K.k", "...", "..."]}
    assert check(packing(**KINGS).puzzle.describe(), answer).valid
    verdict = check(packing(**KINGS, **rule).puzzle.describe(), answer)
    assert message in verdict.errors[0] and verdict.cells[0]


def test_the_short_keys_are_conditions():
    short = packing(**KINGS, cover="X", keep_empty=".X", row_counts="? 1 ?").puzzle
    spelt_out = [{"cells": ".X", "covered": 0}, CORNER, {"row": 1, "covered": 1}]
    assert short.conditions == packing(**KINGS, require=spelt_out).puzzle.conditions


def test_sets_that_can_only_be_exchanged_in_a_ring():
    def in_the_corner(number):
        return CORNER | {"set": number}

    ring = [
        {"any": [in_the_corner(n), {"not": {"row": 1, "set": n % 3 + 1, "covered": 1}}]} for n in (1, 2, 3)
    ]
    symmetries = packing(**KINGS | {"sets": 3}, require=ring).puzzle.symmetries
    assert {symmetry.sets for symmetry in symmetries.group()} == {(0, 1, 2), (1, 2, 0), (2, 0, 1)}


def test_places_ignore_the_clues():
    places = gridproof.places(packing(board="3x2", pieces="dominoes", keep_empty="X"))
    assert len(places) == 2 * 7 and {"piece": "D", "set": 2, "cells": [[0, 0], [1, 0]]} in places


def test_clashing_names_are_told_apart():
    (one_set,) = packing(pieces=["tetrominoes", "trominoes", "P", "P"], sets=1).puzzle.piece_sets
    assert list(one_set.pieces) == ["I3", "I4", "L3", "L4", "O", "P", "S", "T"]
    assert one_set.copies == {"P": (2, 2)}


def test_the_hexominoes_fit_no_rectangle():
    puzzle = packing(board="15x14", pieces="hexominoes", sets=1, contact="any").puzzle
    assert "chessboard" in puzzle.obstacle()
    with_a_hole = ["X" * 15] * 6 + ["XXXXX.....XXXXX"] * 3 + ["X" * 15] * 6
    assert packing(board=with_a_hole, pieces="hexominoes", sets=1, contact="any").puzzle.obstacle() is None
