from dataclasses import fields, replace

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import crosses, packing
from strategies import general_packings, tiny_crosses, tiny_packings

from gridproof.encodings.crosses.rules import OBJECTIVES
from gridproof.encodings.grid import cells_of
from gridproof.pipeline.config import build_instance, with_settings
from gridproof.pipeline.config.instances import KEYS
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.instance_text import instance_text
from gridproof.pipeline.formats.yaml_source import parse_yaml
from gridproof.pipeline.instance import Instance, Published, Settings
from gridproof.pipeline.settings import SETTINGS

JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text("Xx./ 1L-", max_size=6)
    | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["L", "value", 1]), inner),
    max_leaves=5,
)


def test_every_setting_is_a_key():
    assert list(SETTINGS) == [field.name for field in fields(Settings)]


def test_defaults():
    puzzle = packing().puzzle
    assert (puzzle.objective, len(puzzle.shapes), puzzle.sets) == ("any", 12, 2)
    assert (puzzle.contact, puzzle.turns, crosses().puzzle.objective) == ("none", "free", "max-crosses")


@pytest.mark.parametrize("board", ["12X12", "12х12", "12Х12", "12×12", " 12 x 12 ", "12*12"])
def test_a_board_size_from_any_keyboard(board):
    assert packing(board=board) == packing()


@pytest.mark.parametrize(("board", "cells"), [("64x64", 4096), ("100x3", 300), ("1x1", 1), ("11x11", 121)])
def test_board_sizes(board, cells):
    assert len(packing(board=board).puzzle.board) == cells


@pytest.mark.parametrize("pieces", [["t", "Р", "х"], "T P X", "x, p, t", "TPX"])
def test_pentomino_letters(pieces):
    assert list(packing(pieces=pieces).puzzle.shapes) == ["P", "T", "X"]


def test_keys_and_keywords_in_any_case():
    data = {"Puzzle": "PACKING", "BOARD": "12x12", "Objective": "Min-R", "pieces": "Tetrominoes"}
    assert build_instance(data) == packing(objective="min-r", pieces="tetrominoes")


@pytest.mark.parametrize(
    "seed",
    [
        ".X/Xx",
        ["_o", "O*"],
        "\n\n  0 #\n  1 Х\n\n",
        ".х./оО",
        ". X / X X",
        ".X\r\nXX\r\n",
        ".\u00a0X/X\u200bX/",
    ],
)
def test_pictures_as_people_write_them(seed):
    assert crosses(seed=seed).puzzle.seed == cells_of(".X/XX")


def test_empty_rows_and_columns_count():
    assert crosses(seed="../..X\n\nX").puzzle.seed == {(2, 1), (0, 3)}


def test_lookalikes_in_given_keep_their_case():
    cyrillic = packing(given="ТТТ рр/_Т_рр/0Т0р")
    assert cyrillic == packing(given="TTTpp/.T.pp/.T.p")
    assert [(piece.name, piece.set_index) for piece in cyrillic.puzzle.given] == [("P", 1), ("T", 0)]


def test_in_final_o_is_added_and_zero_is_empty():
    puzzle = crosses(objective="order", final="0хXо/O").puzzle
    assert (puzzle.seed, puzzle.added) == ({(1, 0), (2, 0)}, {(3, 0), (0, 1)})


def test_one_number_written_two_ways_has_one_hash():
    assert (
        crosses(time_limit=30.0, max_positions="1e6").hash == crosses(time_limit=30, max_positions=10**6).hash
    )


def test_settings_can_be_replaced():
    changed = with_settings(crosses(keep=3), {"engine": "SAT", "keep": None})
    assert changed.settings == Settings(engine="sat", keep=3)
    with pytest.raises(InputError, match="threads"):
        with_settings(changed, {"threads": 0})


@pytest.mark.parametrize(
    ("build", "keys", "message"),
    [
        (crosses, {"puzzle": None}, "puzzle: empty"),
        (crosses, {"objectiv": "count"}, "did you mean `objective`?"),
        (crosses, {"objective": "max-cross"}, "did you mean `max-crosses`?"),
        (crosses, {"SEED": "X"}, "repeated"),
        (crosses, {"seed": "../.."}, "the seed is empty"),
        (crosses, {"seed": "XX/X?"}, "cell (1, 1) holds '?'"),
        (crosses, {"seed": " X\nXXX"}, "spaces seem to stand for empty cells"),
        (crosses, {"seed": "XX  XX"}, "spaces seem to stand for empty cells"),
        (crosses, {"seed": "X X\nXXX"}, "spaces seem to stand for empty cells"),
        (crosses, {"seed": 72}, "not a picture"),
        (crosses, {"seed": "X" * 257}, "too many columns"),
        (crosses, {"seed": ["X" * 101] * 100}, "too many crosses"),
        (crosses, {"seed_file": "seed.rle"}, "not both"),
        (crosses, {"seed": None, "seed_file": "absent.rle"}, "absent.rle: there is no such file"),
        (crosses, {"final": "XXO"}, "for `objective: order` only"),
        (crosses, {"objective": "order"}, "takes its seed from"),
        (crosses, {"objective": "order", "final": "OOO"}, "the seed is empty"),
        (crosses, {"objective": "order", "final": "XXO", "symmetry": "mirror"}, "already fixes"),
        (crosses, {"board": "6x6"}, "belongs to `puzzle: packing`"),
        (crosses, {"beam_width": 5}, "for `puzzle: packing` only"),
        (crosses, {"stop_after": 2}, "for `objective: count` only"),
        (crosses, {"time_limit": float("nan")}, "number of seconds"),
        (crosses, {"time_limit": -1}, "number of seconds"),
        (crosses, {"keep": True}, "whole number"),
        (crosses, {"keep": 1.5}, "whole number"),
        (crosses, {"title": "a\x1b[2J"}, "control character"),
        (crosses, {"published": {"valeu": 1}}, "did you mean `value`?"),
        (crosses, {"sweep": {"cells": 4}}, "a sweep is many instances"),
        (packing, {"target": 3}, "no value to aim at"),
        (packing, {"board": None}, "WIDTHxHEIGHT"),
        (packing, {"board": "0x12"}, "from 1 to 256"),
        (packing, {"board": "12 by 12"}, "neither a size"),
        (packing, {"board": "10 10"}, "neither a size"),
        (packing, {"board": "65x64"}, "the limit is 4,096"),
        (packing, {"board": ".."}, "no cells"),
        (packing, {"pieces": "pentominos"}, "did you mean `pentominoes`?"),
        (packing, {"pieces": {"L": "X", "l": "XX"}}, "repeated"),
        (packing, {"pieces": ["L", "Q"]}, "Q is not a pentomino"),
        (packing, {"pieces": []}, "no pieces"),
        (packing, {"pieces": {"A B": "X"}}, "1 to 8 letters or digits"),
        (packing, {"pieces": {"A": "X" * 65}}, "the limit is 64"),
        (packing, {"sets": 9}, "from 1 to 8"),
        (packing, {"sets": 1, "objective": "min-r"}, "about twins"),
        (packing, {"sets": 1, "symmetry": "central"}, "about twins"),
        (packing, {"sets": 1, "r_at_most": 0}, "about twins"),
        (packing, {"objective": "max-pieces", "same_orientation": True}, "about twins"),
        (packing, {"objective": "max-pieces", "distances": {"L": 0}}, "about twins"),
        (packing, {"distances": {"O": 1}}, "O is not one of the pieces"),
        (packing, {"distances": {"L": [3, 1]}}, "the min is above the max"),
        (packing, {"given": "IIII"}, "given: shape"),
        (packing, {"given": "IIIII/.....LLLL/.....L"}, "given: contact"),
        (packing, {"given": "." * 8 + "IIIII"}, "(12, 0) is off the 12x12 board"),
        (packing, {"given": "IIIII/iiiii", "distances": {"I": 2}}, "given: distances"),
    ],
)
def test_bad_input_names_its_cause(build, keys, message):
    with pytest.raises(InputError) as refusal:
        build(**keys)
    assert message in str(refusal.value)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(tiny_packings() | general_packings() | tiny_crosses(OBJECTIVES))
def test_an_instance_round_trips_as_data_and_as_yaml(puzzle):
    instance = Instance("instance", puzzle, Settings(time_limit=0.5, symmetry_breaking=False), "Тест: #1")
    instance = replace(instance, published=Published("open", "a reader"))
    assert build_instance(instance.describe()) == instance
    assert build_instance(parse_yaml(yaml.safe_dump(instance.describe()))) == instance
    assert build_instance(parse_yaml(instance_text(instance))) == instance


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from([crosses, packing]), st.sampled_from(list(KEYS)), JUNK)
def test_any_value_is_refused_or_round_trips(build, key, value):
    try:
        instance = build(**{key: value})
    except InputError:
        return
    assert build_instance(instance.describe()) == instance
