"""The second program's count on every lattice, beside plain enumeration and the published figures."""

import pytest
from brute_force import count_distinct_plainly, solve_plainly
from random_packings import LATTICES, random_packing
from samples import packing

from gridproof.pipeline.config import build_instance
from gridproof.pipeline.second.counting import sweep
from gridproof.pipeline.second.counting.pieces import KNOWN, MOTIONS
from gridproof.pipeline.second.counting.search import CountingSearch

BOTH_COUNTS = {"count": 1, "count_distinct": 1}
DOMINOES = {"pieces": {"D": "XX"}, "copies": "any", "cover": "all"}


def counts(puzzle):
    finding = CountingSearch(puzzle.describe(), BOTH_COUNTS).run(0)
    return finding.count, finding.count_distinct


def is_a_count(condition):
    return "covered" in condition or ("all" in condition and all(map(is_a_count, condition["all"])))


def agrees_with_enumeration(puzzle):
    answers = [answer for _, answer in solve_plainly(puzzle)]
    return counts(puzzle) == (len(answers), count_distinct_plainly(puzzle, answers))


@pytest.mark.parametrize("symmetry", MOTIONS)
@pytest.mark.parametrize("board", ["3x3", ".XX/XXX/XXX"])
def test_a_demanded_symmetry(symmetry, board):
    keys = {"pieces": {"D": "XX", "V": "XX/X."}, "copies": "any", "sets": 1, "contact": "any"}
    assert agrees_with_enumeration(packing(objective="count", board=board, symmetry=symmetry, **keys).puzzle)


def test_clues_with_more_answers_than_a_proof_could_list():
    """All tilings meet these."""
    clues = {"row_counts": [8] * 8, "require": [{"cells": [[0, 0], [7, 7]], "covered": [1, 2]}]}
    puzzle = packing(objective="count", board="8x8", sets=1, contact="any", **DOMINOES, **clues).puzzle
    assert counts(puzzle)[0] == 12_988_816


@pytest.mark.parametrize("lattice", LATTICES)
@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 8), marks=pytest.mark.slow)])
def test_random_packings(lattice, seeds):
    for seed in seeds:
        question = random_packing(seed, ("count",), lattice).describe()
        question["require"] = list(filter(is_a_count, question.get("require", []))) or None
        if question.get("symmetry") == "central":
            question["symmetry"] = "half-turn"
        puzzle = build_instance({key: value for key, value in question.items() if key in KNOWN}).puzzle
        assert agrees_with_enumeration(puzzle), question


@pytest.mark.parametrize(
    ("keys", "known"),
    [
        ({"board": "8x8", **DOMINOES}, (12_988_816, 1_629_189)),
        ({"board": "3x3x3", "pieces": "soma"}, (11_520, 240)),
        ({"board": "7x4", "pieces": "tetrahexes"}, (18, 9)),
    ],
)
def test_known_counts(keys, known):
    assert counts(packing(objective="count", sets=1, contact="any", **keys).puzzle) == known


def test_a_count_may_outgrow_a_word():
    """The tilings of 2 by n are the Fibonacci numbers."""
    puzzle = packing(objective="count", board="99x2", sets=1, contact="any", **DOMINOES).puzzle
    assert counts(puzzle)[0] == 354_224_848_179_261_915_075


def test_halved_layers_lose_nothing(monkeypatch):
    monkeypatch.setattr(sweep, "MOST_STATES", 10)
    assert counts(packing(objective="count", board="6x6", sets=1, contact="any", **DOMINOES).puzzle) == (
        6_728,
        930,
    )
