from dataclasses import replace

import pytest
from brute_force import solve_plainly
from hypothesis import example, given, settings
from hypothesis import strategies as st
from searching import packing, search
from strategies import tiny_packings

from gridproof.encodings.grid import ALL_TURNS, bounding_box, normalised
from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing import PieceSet, placements_of
from gridproof.pipeline.settings import SCAN_ORDERS

VALUED = ("min-r", "max-r", "max-free-region", "max-pieces")


def best_values(puzzle, count):
    return sorted(
        (value for value, _ in solve_plainly(puzzle)), key=lambda value: -puzzle.criterion.sense * value
    )[:count]


@pytest.mark.slow
@settings(max_examples=150)
@given(tiny_packings(VALUED), st.sampled_from([1, 1, 5]), st.booleans(), st.sampled_from(SCAN_ORDERS))
def test_the_walk_keeps_the_best_layouts(puzzle, keep, breaks, order):
    result = search(puzzle, keep=keep, symmetry_breaking=breaks, scan_order=order, search_mode="exhaustive")
    expected = best_values(puzzle, keep)
    assert [answer["value"] for answer in result["answers"]] == expected
    assert result["status"] == ("optimal" if expected else "infeasible")


@settings(max_examples=150)
@given(tiny_packings(("count",)), st.booleans(), st.sampled_from(SCAN_ORDERS))
def test_counts_agree_with_and_without_symmetry_breaking(puzzle, breaks, order):
    layouts = [placements_of(answer["layout"]) for _, answer in solve_plainly(puzzle)]
    group = puzzle.symmetries.group()
    orbits = {frozenset(frozenset(map(symmetry, layout)) for symmetry in group) for layout in layouts}
    result = search(puzzle, symmetry_breaking=breaks, scan_order=order)
    assert (result["count"], result["count_distinct"]) == (len(layouts), len(orbits))


@settings(max_examples=15)
@given(tiny_packings(VALUED))
@example(packing(board="5x5", pieces=list("LP"), objective="min-r"))
def test_the_beam_alone_finds_a_layout_and_claims_no_bound(puzzle):
    result = search(puzzle, search_mode="heuristic", max_positions=20_000)
    side = "upper" if puzzle.criterion.sense > 0 else "lower"
    assert result["evidence"][side]["engine"] != "search"
    values = {value for value, _ in solve_plainly(puzzle)}
    assert result["value"] in (values or {None})


def turned(puzzle, turn):
    picture = frozenset((x, y) for x in range(puzzle.width) for y in range(puzzle.height))
    image = SQUARE.turned_in_place(picture, turn)
    _, _, right, bottom = bounding_box(image.values())
    return replace(
        puzzle,
        size=(right + 1, bottom + 1),
        board=frozenset(map(image.get, puzzle.board)),
        piece_sets=(PieceSet({name: normalised(map(turn, shape)) for name, shape in puzzle.shapes.items()}),)
        * puzzle.sets,
        given=tuple(piece._replace(cells=frozenset(map(image.get, piece.cells))) for piece in puzzle.given),
    )


@settings(max_examples=60)
@given(tiny_packings(), st.sampled_from(ALL_TURNS[1:]))
def test_turning_an_instance_changes_no_answer(puzzle, turn):
    one, other = search(puzzle), search(turned(puzzle, turn))
    for field in ("status", "value", "lower", "upper", "count", "count_distinct"):
        assert one[field] == other[field]


@pytest.mark.parametrize("order", SCAN_ORDERS)
@pytest.mark.parametrize(("board", "pieces"), [("8x8", "FIPTX"), ("9x7", "LUWZN"), ("7x7", "PVY")])
def test_central_symmetry_is_broken_without_losing_a_layout(board, pieces, order):
    puzzle = packing(board=board, pieces=list(pieces), objective="count", symmetry="central")
    broken, whole = (
        search(puzzle, search_mode="exhaustive", scan_order=order, symmetry_breaking=breaks)
        for breaks in (True, False)
    )
    assert (broken["count"], broken["count_distinct"]) == (whole["count"], whole["count_distinct"])
    assert broken["count"] > 0 and broken["positions"] < whole["positions"]
