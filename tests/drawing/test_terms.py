import pytest
from samples import packing

from gridproof.encodings.packing import SYMMETRIES
from gridproof.encodings.packing.objectives import TERMS
from gridproof.encodings.packing.pieces import FAMILIES
from gridproof.reports.puzzles import PACKING
from gridproof.reports.words import LANGUAGES, Words

PLAIN = {"board": "3x2", "pieces": {"A": "X", "B": "XX"}}
POINTS = {"points": [[1, 2, 3], [4, 5, 6]], "piece_points": {"A": 3}}
VARIATIONS = [
    {},
    *(
        {"pieces": family, "board": "3x2x2" if FAMILIES[family].lattice.dimensions == 3 else "3x2"}
        for family in FAMILIES
    ),
    *({"copies": copies} for copies in (2, "any", [1, 3], [0, 3], {"A": 2})),
    *({"sets": sets} for sets in (1, 3)),
    {"sets": 3, "objective": "max-pieces"},
    {"sets": [{"A": "X"}, {"B": "XX"}], "pieces": None},
    *({"cover": cover} for cover in ("all", "X../...")),
    {"keep_empty": "X../..."},
    {"empty": "connected"},
    {"row_counts": [1, None]},
    {"column_counts": [1, None, 0]},
    *(
        {"objective": "max-score", "score": term, **({term: POINTS[term]} if term in POINTS else {})}
        for term in TERMS
    ),
    *({"symmetry": symmetry, "board": "3x3"} for symmetry in SYMMETRIES if symmetry != "none"),
    *({"blocks": blocks} for blocks in ("rest", "pentominoes", {"Q": "XXX"})),
    {"covered": "connected"},
    {"require": [{"cells": [[0, 0]], "piece": "A", "covered": 0}]},
    {"objective": "min-score", "score": {"r": -2, "pieces": -1}},
]


def in_words(keys, part, language):
    return tuple(map(Words(language), part(packing(**PLAIN | keys).puzzle.describe())))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_variation_has_a_summary_and_rules_of_its_own(language):
    assert len({in_words(keys, PACKING.summary, language) for keys in VARIATIONS}) == len(VARIATIONS) - 1
    # The rules leave the shapes to the tray, and the summary leaves the objective to the heading.
    others = [keys for keys in VARIATIONS if not isinstance(keys.get("pieces"), str)]
    assert len({in_words(keys, PACKING.terms, language) for keys in others}) == len(others)


def test_copies_are_stated_piece_by_piece():
    rules = in_words({"sets": 1, "copies": {"A": [2, 5]}}, PACKING.terms, "en")
    assert rules[1:4] == (
        "Copies of A: from 2 to 5.",
        "Copies of B: exactly 1.",
        "Pieces must not touch, even at a corner.",
    )


def test_under_most_pieces_only_the_maximum_is_stated():
    assert "Copies of each piece: at most 3." in in_words(
        {"objective": "max-pieces", "copies": 3}, PACKING.terms, "en"
    )
