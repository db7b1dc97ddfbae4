from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.colors import to_rgb
from samples import LAYOUT_109, packing

from gridproof.encodings.grid import cells_of
from gridproof.encodings.packing import Placement
from gridproof.reports.pictures import palette
from gridproof.reports.pictures.outline import inner_lines, outline
from gridproof.reports.pictures.packing import board, twins_of
from gridproof.reports.pictures.pieces import LETTER_WIDTH, body, name_marks
from gridproof.reports.pictures.scene import Discs, Label, Lines

SHAPES = st.frozensets(st.tuples(st.integers(0, 4), st.integers(0, 4)))


def drawn(instance, *pieces):
    placements = [Placement(name, colour, cells_of(picture)) for name, colour, picture in pieces]
    return board(instance.puzzle.describe(), instance.puzzle.answer_of(placements) if pieces else None)


def labels(scene):
    """Each text by the cell that it stands in."""
    return {(m.text, int(m.centre[0]), int(m.centre[1])) for m in scene.marks if isinstance(m, Label)}


def grey(colour):
    red, green, blue = to_rgb(colour)
    return 0.3 * red + 0.59 * green + 0.11 * blue


def test_any_two_sets_differ_in_grey_by_lightness_or_by_hatching():
    sets = list(zip(palette.SEARCHED, palette.GIVEN, strict=True))
    assert len(sets) == 8
    for one, other in combinations([paint for paints in sets for paint in paints], 2):
        assert one.hatching != other.hatching or abs(grey(one.fill) - grey(other.fill)) > 0.15


@given(SHAPES, st.sampled_from(palette.SEARCHED[2:]))
def test_hatching_crosses_every_cell_of_its_piece_and_no_other(cells, paint):
    strokes = [line for mark in body(cells, paint)[1:] for line in mark.lines]
    shares = [(step + 0.37) / 40 for step in range(40)]
    points = [(x + (u - x) * share, y + (v - y) * share) for (x, y), (u, v) in strokes for share in shares]
    assert {(int(x), int(y)) for x, y in points} == cells


def test_adjacent_copies_have_a_gap_between_them():
    dominoes = packing(board="4x1", pieces="dominoes", copies=2, sets=1, contact="any")
    [(name, _)] = dominoes.puzzle.stock
    scene = drawn(dominoes, (name, 0, "XX"), (name, 0, "..XX"))
    bodies = [m for m in scene.marks if isinstance(m, Lines) and m.fill == palette.SEARCHED[0].fill]
    left, right = ([x for x, _ in mark.lines[0]] for mark in bodies)
    assert min(right) - max(left) > 0.1


def test_interleaved_copies_of_an_unjoined_piece_are_numbered_on_each_part():
    instance = packing(board="4x1", pieces={"A": "X.X"}, copies=2, sets=1, contact="any")
    scene = drawn(instance, ("A", 0, "X.X"), ("A", 0, ".X.X"))
    assert labels(scene) == {("A₁", 0, 0), ("A₂", 1, 0), ("A₁", 2, 0), ("A₂", 3, 0)}


@pytest.mark.parametrize(
    ("shape", "room", "is_upright"), [("X", 1, False), ("XXX", 3, False), ("X/X/X", 3, True)]
)
def test_a_long_name_is_whole_and_fits_its_piece(shape, room, is_upright):
    lines = list(name_marks(cells_of(shape), "Cruiser2", palette.SEARCHED[0]))
    assert "".join(line.text for line in lines) == "Cruiser2"
    assert all(line.runs_upwards == is_upright for line in lines)
    assert all(0.24 <= line.size < room / (LETTER_WIDTH * len(line.text)) for line in lines)


def test_clues_and_points_stand_at_their_cells():
    instance = packing(
        board="3x2", pieces={"A": "XX"}, sets=1, cover="X../...", keep_empty=".../..X",
        row_counts=[2, None], column_counts=[None, 1, 0],
        objective="max-score", score="points", points=[[5, -7, 3], [4, 6, 8]],
    )  # fmt: skip
    counts = {("2", 3, 0), ("1", 1, 2), ("0", 2, 2)}
    points = {("5", 0, 0), ("−7", 1, 0), ("3", 2, 0), ("4", 0, 1), ("6", 1, 1), ("8", 2, 1)}
    for scene in (drawn(instance), drawn(instance, ("A", 0, "XX"))):
        assert labels(scene) - {("A", 0, 0)} == counts | points
        circles = {
            (m.fill, int(x), int(y)) for m in scene.marks if isinstance(m, Discs) for x, y in m.centres
        }
        assert circles == {(palette.INK, 0, 0), (palette.WHITE, 2, 1)}


def test_both_blues_are_darker_than_both_ambers():
    fills = [
        paint.fill for pair in zip(palette.SEARCHED[:2], palette.GIVEN[:2], strict=True) for paint in pair
    ]
    greys = list(map(grey, fills))
    assert all(lighter - darker > 0.1 for darker, lighter in pairwise(greys))


def test_each_walk_between_twins_passes_as_many_cells_as_their_distance():
    for twins in twins_of(packing().puzzle.describe(), {"layout": LAYOUT_109}):
        first, *passed, last = twins.walk()
        assert (first in twins.one, len(passed), last in twins.other) == (True, twins.distance, True)


@given(SHAPES)
def test_an_outline_encloses_exactly_the_cells(cells):
    edges = [(a, b) for loop in outline(cells) for a, b in zip(loop, [*loop[1:], loop[0]], strict=True)]
    assert sum(x * v - u * y for (x, y), (u, v) in edges) == 2 * len(cells)
    border, inner = (
        sum(abs(x - u) + abs(y - v) for (x, y), (u, v) in part) for part in (edges, inner_lines(cells))
    )
    assert border + 2 * inner == 4 * len(cells)


def test_cells_that_meet_at_a_corner_have_separate_outlines():
    assert len(outline(cells_of("X./.X"))) == 2
