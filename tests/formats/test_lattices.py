"""Layouts and instances off the square lattice, as they are printed and as people type them."""

import json

import pytest
from samples import packing

from gridproof import InputError, verify
from gridproof.pipeline.config import build_instance
from gridproof.pipeline.formats.answers import answer_text, parse_answer
from gridproof.pipeline.formats.instance_text import instance_text
from gridproof.pipeline.formats.yaml_source import line_of, parse_yaml

CUBES = packing(board="2x2x2", pieces={"A": ["XX", "X"], "B": ["XX/X."], "C": ["X"]}, objective="any")
LAYERS = [["AA", "C."], ["AB", "BB"]]
HEXAGONS = packing(
    lattice="hexagonal", board="3x3", pieces={"A": "XX", "B": "XX/X.", "C": "X./XX"}, objective="any"
)
TRIANGLES = packing(
    lattice="triangular", board="4x2", pieces={"A": "XX/X.", "B": "XX", "C": "XX"}, objective="any"
)


@pytest.mark.parametrize(
    ("instance", "layout", "text"),
    [
        (CUBES, LAYERS, "z = 0    z = 1\nA A      A B\nC .      B B\n"),
        (HEXAGONS, ["AA.", "CBB", "CBC"], "A A .\n C B B\n  C B C\n"),
        (TRIANGLES, ["AABB", "ACC."], "/A A/B B/\n\\A/C C/.\\\n"),
    ],
)
def test_how_a_layout_is_printed(instance, layout, text):
    assert answer_text(instance.puzzle.describe(), {"layout": layout}) == text
    assert parse_answer(instance, f"Hello,\n\n{text}\nI hope that is right.")["layout"] == layout


@pytest.mark.parametrize(
    "text",
    [
        "AA\nC.\n\nAB\nBB",
        "AA AB\nC. BB",
        "A A | A B\nC . | B B",
        "Mine:\n> Layer 1\n> xx\n> y.\n> Layer 2\n> xz\n> zz",
        "AA/C.//AB/BB",
        "A,A\nC,\nA,B\nB,B",
        json.dumps(LAYERS),
    ],
)
def test_layers_may_be_typed_in_many_ways(text):
    assert parse_answer(CUBES, text)["layout"] == LAYERS


def test_layers_are_neither_reordered_nor_cropped():
    with pytest.raises(InputError, match="not in order"):
        parse_answer(CUBES, "z = 1\nAA\nC.\nz = 0\nAB\nBB")
    with pytest.raises(InputError, match="no layout of 2 by 2 by 2 cells"):
        parse_answer(CUBES, "AA AB ..\nC. BB .C")
    assert "shape" in verify(CUBES, "AA .B\nCB AB").errors[0]


CONDITIONS = [
    {"cells": "XXXXXXXXXXXX/XXXXXX", "covered": [1, 9]},
    {
        "any": [
            {"row": 0, "set": 2, "covered": 2},
            {"not": {"placed": {"piece": "D", "cells": [[0, 0], [1, 0]]}}},
        ]
    },
]
GIVEN = [{"piece": "D", "cells": [[0, y], [1, y]]} for y in range(3)]


@pytest.mark.parametrize(
    ("keys", "lines"),
    [
        (
            {"pieces": {"D": "XX"}, "copies": "any", "contact": "any", "given": GIVEN, "require": CONDITIONS},
            16,
        ),
        (
            {
                "objective": "max-score",
                "score": {"piece_points": 1},
                "piece_points": {"F": 2},
                "blocks": "dominoes",
            },
            10,
        ),
        ({"board": "3x3x3", "pieces": "soma", "cover": ["XX", "X"]}, 13),
        ({"board": "5x4x3", "pieces": "pentominoes", "given": ["IIIII"]}, 24),
        (
            {
                "board": "2x1x2",
                "pieces": {"M": ["X"]},
                "objective": "max-score",
                "score": {"points": 1},
                "points": [[[1, 2]], [[3, 4]]],
            },
            13,
        ),
        ({"board": "12x6", "pieces": "hexiamonds", "keep_empty": "..X"}, 15),
        ({"lattice": "hexagonal", "sets": [{"L": "XXXX/X..."}, "trihexes"], "copies": [{"L": 2}, {}]}, 13),
    ],
)
def test_an_instance_is_written_in_a_few_lines_that_read_back(keys, lines):
    instance = packing(**{"objective": "any"} | keys)
    text = instance_text(instance)
    assert build_instance(parse_yaml(text)).puzzle == instance.puzzle
    assert text.count("\n") <= lines, text


def test_a_value_deep_in_a_long_list_knows_its_line():
    conditions = parse_yaml(
        "# a note\nrequire:\n" + "- not: {any: [{cells: [[0, 0]], covered: 1}]}\n" * 6_000
    )
    assert line_of(conditions["require"][-1]["not"]["any"]) == 6_002
