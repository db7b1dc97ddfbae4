import pytest
from samples import packing

from gridproof.reports.condition_terms import MOST_SENTENCES
from gridproof.reports.pictures import palette
from gridproof.reports.pictures.markings import USUAL, Marking
from gridproof.reports.pictures.packing import board, legend, markings
from gridproof.reports.pictures.scene import Label, Lines
from gridproof.reports.puzzles import PACKING
from gridproof.reports.words import LANGUAGES, Words

BLOCK = [[1, 1], [2, 1], [1, 2], [2, 2]]
RING = [[x, y] for x in (1, 2, 3) for y in (1, 2, 3) if (x, y) != (2, 2)]
DOMINO = {"piece": "B", "cells": [[0, 0], [1, 0]]}
EMPTY_CORNER = {"cells": [[0, 0]], "covered": 0}


def asked(*conditions, **keys):
    usual = {"board": "5x5", "pieces": {"A": "X", "B": "XX"}, "require": list(conditions) or None}
    return packing(**usual | keys).puzzle.describe()


def labels(question, answer=None):
    return [mark for mark in board(question, answer, shown=USUAL).marks if isinstance(mark, Label)]


def sentences(question, language="en"):
    phrases = [phrase for phrase in PACKING.terms(question) if phrase.key.startswith("condition.")]
    return [Words(language)(phrase).replace("\u00a0", " ") for phrase in phrases]


@pytest.mark.parametrize(
    ("condition", "text", "place", "rule"),
    [
        ({"cells": BLOCK, "covered": 3}, "3", (2, 2), "corner_counts"),
        ({"cells": BLOCK, "covered": [0, 2], "set": 2}, "≤2", (2, 2), "set_counts"),
        ({"cells": RING, "covered": [5, 8]}, "≥5", (2.5, 2.5), "ring_counts"),
        ({"cells": [[3, 0], [4, 0], [4, 1]], "covered": 1}, "1", (3.3, 0.25), "region_counts"),
        ({"row": 1, "covered": [2, 4]}, "2–4", (5.7, 1.5), "row_counts"),
        ({"column": 3, "covered": 2, "set": 1}, "2", (3.5, 5.55), "column_counts"),
        ({"cells": [[4, 3]], "covered": 1, "piece": "B"}, "B", (4.5, 3.5), "piece_cover"),
        ({"placed": DOMINO}, "B", (0.5, 0.5), "given"),
    ],
)
def test_a_clue_is_drawn_at_its_place_and_its_sign_is_explained(condition, text, place, rule):
    question = asked(condition)
    [label] = labels(question)
    assert (label.text, label.centre) == (text, pytest.approx(place, abs=0.1))
    assert f"terms.{rule}" in [phrase.key for phrase in PACKING.terms(question)]
    assert not sentences(question)


@pytest.mark.parametrize(
    ("condition", "sentence"),
    [
        (
            {"cells": [[0, 0], [4, 4]], "covered": 1},
            "the layout covers exactly 1 of the cells (0, 0), (4, 4)",
        ),
        (
            {"cells": BLOCK, "piece": "B", "covered": 0},
            "piece B covers none of the cells in the block from (1, 1) to (2, 2)",
        ),
        (
            {"row": 2, "piece": "A", "set": 2, "covered": [1, 5]},
            "piece A of set 2 covers at least 1 of the cells in row y = 2",
        ),
        (
            {"cells": ["XXXXX"] * 5, "set": 1, "covered": [2, 3]},
            "set 1 covers from 2 to 3 of the board’s cells",
        ),
        ({"not": {"placed": DOMINO}}, "it is not true that piece B of set 1 lies exactly on (0, 0), (1, 0)"),
        (
            {
                "any": [
                    EMPTY_CORNER,
                    {"all": [{"column": 0, "covered": 5}, {"cells": [[1, 1]], "covered": 1}]},
                ]
            },
            "the layout does not cover (0, 0), or "
            "[the layout covers each of the cells in column x = 0, and the layout covers (1, 1)]",
        ),
    ],
)
def test_what_no_picture_says_is_put_into_words(condition, sentence):
    question = asked(condition)
    assert sentences(question) == [f"Required: {sentence}."]
    assert not labels(question)
    assert Marking.COORDINATES in markings(question)
    assert len({sentences(question, language)[0] for language in LANGUAGES}) == len(LANGUAGES)


def test_a_second_clue_for_one_spot_is_put_into_words():
    question = asked({"cells": BLOCK, "covered": 3}, {"cells": BLOCK, "set": 2, "covered": 1})
    assert [label.text for label in labels(question)] == ["3"]
    assert "set 2 covers exactly 1" in sentences(question)[0]


def test_a_white_circle_is_only_for_a_cell_that_keeps_a_spare_piece_out():
    assert not sentences(asked(EMPTY_CORNER))
    assert not sentences(asked(blocks="rest", keep_empty=[[0, 0]]))
    assert sentences(asked(EMPTY_CORNER, blocks="rest")) == ["Required: the layout does not cover (0, 0)."]


def test_conditions_beyond_what_can_be_read_are_counted():
    many = [{"row": 0, "piece": "A", "covered": [0, most]} for most in range(100)]
    *stated, last = sentences(asked({"any": many}, *many))
    assert len(stated) == MOST_SENTENCES
    assert f": {101 - MOST_SENTENCES}." in last


def test_a_required_piece_leaves_the_tray_and_blocked_shapes_have_their_own():
    trays = legend(asked({"placed": DOMINO}, sets=1, blocks="tetrominoes"), None, USUAL).trays
    assert [(heading.key, len(pieces)) for heading, pieces in trays] == [
        ("tray.only_set", 1),
        ("tray.blocked", 5),
    ]


@pytest.mark.parametrize(
    ("symmetry", "box"),
    [
        ("left-right", (2.5, 0, 2.5, 5)),
        ("top-bottom", (0, 2.5, 5, 2.5)),
        ("diagonal", (0, 0, 5, 5)),
        ("half-turn", (2.3, 2.3, 2.7, 2.7)),
    ],
)
def test_a_symmetry_shows_its_axis_or_its_centre(symmetry, box):
    [guide] = (
        m
        for m in board(asked(symmetry=symmetry), None).marks
        if isinstance(m, Lines) and m.stroke == palette.GUIDE
    )
    xs, ys = zip(*(point for line in guide.lines for point in line), strict=True)
    assert (min(xs), min(ys), max(xs), max(ys)) == pytest.approx(box, abs=0.25)


@pytest.mark.parametrize("lattice", ["square", "hexagonal", "triangular"])
def test_a_letter_keeps_clear_of_the_points(lattice):
    question = asked(board="1x1", lattice=lattice, objective="max-score", score="points", points=[[25]])
    letter, points = labels(question, {"layout": ["A"]})
    assert (letter.text, points.text) == ("A", "25")
    assert abs(letter.centre[1] - points.centre[1]) > (letter.size + points.size) / 2
