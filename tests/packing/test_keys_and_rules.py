"""The packing keys beyond plain sets: how they are read, and what is known without a search."""

import pytest
from brute_force import solve_plainly
from samples import packing

from gridproof import InputError, build_instance
from gridproof.encodings.model.constraints import ModelTooLargeError
from gridproof.encodings.model.encoding import Query
from gridproof.pipeline.config import crosses_keys
from gridproof.pipeline.config.crosses_keys import read_sweep
from gridproof.pipeline.config.fields import Fields
from gridproof.pipeline.formats.instance_text import instance_text
from gridproof.pipeline.formats.yaml_source import parse_yaml
from gridproof.pipeline.puzzles import encode

KINGS = {"board": "4x4", "sets": 1, "pieces": {"K": "X"}, "copies": 4}
SCORED = KINGS | {"objective": "max-score"}


@pytest.mark.parametrize(
    ("family", "size", "shapes", "orientations"),
    [
        ("dominoes", 2, 1, 2),
        ("trominoes", 3, 2, 6),
        ("hexominoes", 6, 35, 216),
        ("one-sided-pentominoes", 5, 18, 63),
    ],
)
def test_a_family_has_every_fixed_polyomino_once(family, size, shapes, orientations):
    instance = packing(pieces=family)
    fixed = [shape for name in instance.puzzle.shapes for shape in instance.puzzle.orientations(name)]
    assert len(instance.puzzle.shapes) == shapes
    assert len(fixed) == len(set(fixed)) == orientations and set(map(len, fixed)) == {size}
    assert f"pieces: {family}\n" in instance_text(instance)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"pieces": ["P", "p", "L"]}, {"pieces": "L P", "copies": {"p": 2}}),
        ({"sets": ["L P", ["P", "L"]]}, {"pieces": "L P", "sets": 2}),
        ({"copies": [1, 1], "empty": "any", "row_counts": [None] * 12, "cover": "."}, {}),
        ({"copies": [0, "any"]}, {"copies": "Any"}),
        ({"cover": ["X" * 12] * 12}, {"cover": "all"}),
        ({"row_counts": "? 1, 2" + " ?" * 9}, {"row_counts": [None, 1, 2, *"?" * 9]}),
        ({"pieces": {"Ship": "X"}, "copies": {"SHIP": 2}}, {"pieces": {"Ship": "X"}, "copies": 2}),
    ],
)
def test_two_ways_to_write_a_question_have_one_hash(one, other):
    assert packing(**one).puzzle_hash == packing(**other).puzzle_hash


@pytest.mark.parametrize("counts", ["[1, ?, null]", "[1, '?', ~]", "1 ? ?", "\n- 1\n- ?\n-"])
def test_a_missing_count_in_yaml(counts):
    keys = parse_yaml(f"puzzle: packing\nboard: 3x3\nrow_counts: {counts}\n")
    assert build_instance(keys).puzzle.row_counts == (1, None, None)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"pieces": {"Submarine": "X"}}, "pieces: 'Submarine' is not a piece's name"),
        ({"pieces": {f"N{n}": "X" for n in range(501)}}, "pieces: too many pieces in a set"),
        ({"pieces": "one-sided-pentominoes", "turns": "free"}, "turns: `one-sided-pentominoes` implies"),
        ({"merge_reflections": True}, "merge_reflections: this key is for `turns: rotate`"),
        ({"sets": ["L", "P"], "pieces": "L"}, "pieces: `sets` already lists"),
        ({"sets": ["L", "Q"]}, "sets: set 2: Q is not a pentomino"),
        ({"sets": ["L"] * 9}, "sets: list the pieces of 1 to 8 sets"),
        ({"copies": "many"}, "copies: 'many' is not a number, `any` or [min, max]"),
        ({"copies": -1}, "copies: -1 is not a whole number"),
        ({"copies": [3, 2]}, "copies: in [3, 2] the min is above the max"),
        ({"copies": {"Q": 2}}, "copies: Q is not one of the pieces"),
        ({"copies": [{"P": 2}]}, "copies: a list of mappings needs one for each of the 2 sets"),
        ({"pieces": "P P", "copies": 3}, "copies: repeating the letter P already"),
        ({"copies": 2, "objective": "min-r"}, "objective: `r` is about twins"),
        ({"sets": 3, "same_orientation": True}, "same_orientation: this key is about twins"),
        (SCORED | {"score": "touching"}, "score: `touching` is about twins"),
        (SCORED, "score: missing"),
        (SCORED | {"score": "piece"}, "did you mean `pieces`?"),
        (SCORED | {"score": {"covered": 0.5}}, "score: covered: 0.5 is not a whole number"),
        (SCORED | {"score": "points"}, "points: missing"),
        (SCORED | {"score": "points", "points": [[1] * 4] * 3}, "points: the board has 4 rows"),
        (SCORED | {"score": "points", "points": ["1 2 3 x"] * 4}, "points: row y = 0: 'x' is not"),
        (SCORED | {"score": "covered", "points": [[1] * 4] * 4}, "points: `score` does not use"),
        ({"score": "covered"}, "score: this key is for the objectives"),
        (KINGS | {"cover": "....X"}, "cover: cell (4, 0) is off the 4x4 board"),
        (KINGS | {"board": "X./XX", "keep_empty": ".X"}, "keep_empty: cell (1, 0) is a hole"),
        (KINGS | {"empty": "joined"}, "empty: 'joined' is not known"),
        (KINGS | {"row_counts": [1, 2]}, "row_counts: the board has 4 rows, and this lists 2"),
        (KINGS | {"column_counts": [1, 1, 1, -1]}, "column_counts: -1 is not"),
        (KINGS | {"given": "KK"}, "given: contact"),
        (KINGS | {"copies": 2, "given": "K.K/.../K"}, "given: repeated piece"),
        (KINGS | {"given": [{"piece": "K", "cells": [[9, 0]]}]}, "given: board"),
        (KINGS | {"given": [{"piece": "K", "set": 2, "cells": [[0, 0]]}]}, "given: placement 1: set"),
        (KINGS | {"pieces": "dominoes", "contact": "any", "given": "DDDD"}, "list each as"),
    ],
)
def test_a_malformed_key_is_named(keys, message):
    with pytest.raises(InputError) as refusal:
        packing(**keys)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"copies": 17}, "The pieces cover 17 cells"),
        ({"copies": 7}, "needs 28 vertices"),
        ({"cover": "all"}, "At least 16 cells are covered"),
        ({"cover": "X", "keep_empty": "X"}, "Cell (0, 0) must be covered, and must also stay empty"),
        ({"given": "K", "keep_empty": "X"}, "Cell (0, 0) must be covered, and must also stay empty"),
        ({"row_counts": "5 ? ? ?"}, "row y = 0 is 5, and only 4"),
        ({"given": "K", "column_counts": "0 ? ? ?"}, "column x = 0 is 0, and 1 of its cells must be covered"),
        (
            {"copies": "any", "row_counts": "1 1 1 1", "column_counts": "1 1 1 0"},
            "4 cells are covered, going by the row counts, and at most 3, going by the column counts",
        ),
        ({"pieces": "dominoes", "copies": "any", "row_counts": "1 1 1 0"}, "no choice of the pieces"),
        ({"pieces": "trominoes", "copies": "any", "cover": "all"}, "need 16 covered cells, and no choice"),
        ({"empty": "connected", "cover": ".X/X.", "keep_empty": "X.X"}, "no path can join (0, 0) to (2, 0)"),
        ({"board": ".XXX/XXXX/XXXX/XXX.", "pieces": "dominoes", "copies": 7, "contact": "any"}, "chessboard"),
    ],
)
def test_contradictory_clues_have_a_reason(keys, reason):
    assert reason in packing(**KINGS | keys).puzzle.obstacle()


def test_only_the_named_one_sided_family_has_reflections():
    named = packing(pieces="one-sided-pentominoes", sets=1, board="30x3").describe()
    assert len(build_instance(named).puzzle.symmetries.group()) == 4
    del named["merge_reflections"]
    drawn = build_instance(named)
    assert len(drawn.puzzle.symmetries.group()) == 2
    assert build_instance(parse_yaml(instance_text(drawn))) == drawn


def test_layout_is_null_only_where_letters_cannot_say_the_answer():
    puzzle = packing(board="4x2", sets=1, pieces="dominoes", copies=2, contact="any").puzzle
    for _, answer in solve_plainly(puzzle):
        first, second = (piece.cells for piece in puzzle.placements_in(answer))
        share_an_edge = any(abs(x - u) + abs(y - v) == 1 for x, y in first for u, v in second)
        assert (answer["layout"] is None) == share_an_edge


def test_two_names_for_one_shape_get_a_remark():
    (remark,) = packing(pieces={"A": "XX", "B": "X/X", "C": "X"}).puzzle.remarks()
    assert "A, B have one shape" in remark
    assert not packing(pieces={"A": "XX", "B": "X/X"}, turns="fixed").puzzle.remarks()


def test_a_score_of_r_alone_is_a_plain_question():
    assert (
        packing(objective="max-score", score="r").puzzle.criterion
        == packing(objective="max-r").puzzle.criterion
    )
    assert "measure: score" in packing(objective="max-score", score={"r": 2}).puzzle.rules


def test_a_model_too_large_is_refused_before_its_places_are_listed():
    pieces = {f"N{n}": ["X" * (63 - n), "X" * (n + 1)] for n in range(26)}
    puzzle = packing(board="64x64", pieces=pieces).puzzle
    assert puzzle.count_places("N0") == 8 * 2 * 63
    with pytest.raises(ModelTooLargeError):
        encode(puzzle, Query(), memory_mb=100)


@pytest.mark.parametrize(
    ("cells", "box", "seeds"), [(2, "3x3", 5), (3, "3x1", 1), (3, "3x3", 10), (4, "2x2", 1)]
)
def test_a_box_holds_each_seed_once_up_to_symmetry(cells, box, seeds):
    assert len(read_sweep(Fields({"sweep": {"cells": cells, "box": box}}, crosses_keys.KEYS))) == seeds
