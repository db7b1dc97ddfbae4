"""At full size, where nothing can be enumerated, each search must still find a layout on record."""

import json
from pathlib import Path

import numpy as np
import pytest

from gridproof.pipeline.second.packing.rules import Symmetry
from gridproof.pipeline.second.packing.search import PackingSearch
from gridproof.pipeline.second.shapes import HALF_TURN, cells_marked

RECORDS = Path(__file__).parents[2] / "records"
HEAD_START = 7  # pieces


def record(name):
    stored = json.loads((RECORDS / f"{name}.json").read_text())
    return stored["question"], stored["layout"]


def is_found(search, image):
    """Goes down the search's own tree as far as the head start, and then lets it search."""
    moves = {search.matrix.moves.index(move) for move in image}
    positions = list(search.starts)
    while positions:
        position = positions.pop()
        if not moves.issuperset(search.moves_in(position)):
            continue
        if position["placed"] >= HEAD_START:
            if any(set(layout) == moves for layout in search.layouts(position)):
                return True
        elif all(is_open(search, position, move) for move in moves - set(search.moves_in(position))):
            positions += list(search.children(position))
    return False


def is_open(search, position, move):
    return not (search.tables.options[move]["takes"] & ~position["open"]).any()


def images_found(search, picture):
    rules = search.rules
    layout = [frozenset({(mark, rules.centred(cells_marked(picture, mark)))}) for mark in rules.marks]
    assert len(search.symmetries) == 16
    images = {frozenset(map(symmetry.image, layout)) for symmetry in search.symmetries}
    return sum(is_found(search, image) for image in images)


def test_the_priced_search_finds_the_largest_r_in_one_image():
    question, layout = record("pentomino-max-r")
    search = PackingSearch(question, {"upper": 1266}, parts=1)
    assert search.balance.waste.share == 1
    assert 1 <= images_found(search, layout) <= 2


@pytest.mark.slow
def test_the_search_for_near_twins_finds_r_4():
    question, layout = record("r-4-with-l-apart")
    del question["distances"]
    assert 1 <= images_found(PackingSearch(question, {"infeasible": True}, parts=1), layout) <= 2


@pytest.mark.slow
def test_the_search_for_one_orientation_finds_a_layout_once_its_rule_is_turned_round():
    """Each twin must now be the half turn of the other, which is as strict."""
    question, layout = record("pentomino-max-r")
    search = PackingSearch(question | {"objective": "any", "same_orientation": True}, {"infeasible": True}, 1)
    assert images_found(search, layout) == 0
    half_turned = search.image_of[search.symmetries.index(Symmetry(HALF_TURN, swaps_sets=False))]
    spares = search.tables.options["spares"]
    spares[: len(half_turned)] = spares[half_turned]
    search.starts = np.array(search.builder.stack()[:1])
    assert 1 <= images_found(search, layout) <= 2
