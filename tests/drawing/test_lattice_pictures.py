import math
import random
from itertools import pairwise

import pytest
from samples import packing

from gridproof.encodings.lattice import CUBIC, HEXAGONAL, SQUARE, TRIANGULAR
from gridproof.encodings.packing import Placement
from gridproof.encodings.packing.pieces import FAMILIES
from gridproof.pipeline.verify import check
from gridproof.reports.measures import enclosed
from gridproof.reports.notebook import answers_html, instance_html
from gridproof.reports.pictures import palette
from gridproof.reports.pictures.cubes import Solid, clearest, shaded
from gridproof.reports.pictures.outline import closed, inner_lines, outline
from gridproof.reports.pictures.packing import board, plan_of
from gridproof.reports.pictures.scene import Label, Lines, centre
from gridproof.reports.sheet import Position, Sheet
from gridproof.reports.words import Words

# The number of a cell's sides, and the length of each on paper.
POLYGONS = {SQUARE: (4, 1), HEXAGONAL: (6, 1 / math.sqrt(3)), TRIANGULAR: (3, math.sqrt(3))}
STEP = {"board": "2x2x2", "pieces": {"A": [["XX"], ["X."]], "B": [["X"]]}}
STEP_ANSWER = {"layout": [["AA", ".."], ["A.", ".B"]]}


def some_cells(seed, share):
    chance = random.Random(seed)
    return frozenset((x, y) for x in range(7) for y in range(6) if chance.random() < share)


def length(lines):
    return sum(math.dist(*pair) for line in lines for pair in pairwise(line))


@pytest.mark.parametrize("lattice", POLYGONS)
def test_outlines_have_the_area_and_the_sides_of_regular_cells(lattice):
    sides, side = POLYGONS[lattice]
    for cells in (some_cells(seed, 0.6) for seed in range(10)):
        loops = closed(outline(cells, 0, lattice))
        area = sum(x * v - u * y for loop in loops for (x, y), (u, v) in pairwise(loop)) / 2
        assert area == pytest.approx(len(cells) * sides * side / 4)
        assert length(loops) == pytest.approx(side * lattice.perimeter(cells))
        assert length(loops) + 2 * length(inner_lines(cells, lattice)) == pytest.approx(
            len(cells) * sides * side
        )


@pytest.mark.parametrize("lattice", POLYGONS)
@pytest.mark.parametrize("cell", [(0, 0), (1, 0)])
def test_an_inset_moves_every_side_inwards_alike(lattice, cell):
    [loop] = closed(outline(frozenset([cell]), 0.1, lattice))
    middles = [((x + u) / 2, (y + v) / 2) for (x, y), (u, v) in pairwise(loop)]
    assert [math.dist(middle, centre(cell, lattice)) for middle in middles] == pytest.approx(
        [0.4] * POLYGONS[lattice][0]
    )


@pytest.mark.parametrize("lattice", POLYGONS)
def test_the_shaded_cells_are_as_many_as_the_verifier_finds_enclosed(lattice):
    puzzle = packing(
        board=["X" * 7] * 5 + [".XXXXX."], lattice=lattice.name, pieces={"A": "X"}, copies="any", sets=1,
        contact="any", objective="max-enclosed",
    ).puzzle  # fmt: skip
    answers = [
        puzzle.answer_of(
            Placement("A", 0, frozenset([cell])) for cell in some_cells(seed, 0.85) & puzzle.board
        )
        for seed in range(10)
    ]
    values = [check(puzzle.describe(), answer).value for answer in answers]
    assert [len(enclosed(puzzle, answer)) for answer in answers] == values
    assert any(values)


def test_a_piece_is_named_in_each_of_its_layers_and_then_shown_apart():
    question = packing(**STEP).puzzle.describe()
    labels = [mark for mark in board(question, STEP_ANSWER).marks if isinstance(mark, Label)]
    named = {(label.text, label.centre) for label in labels}
    places = {"A": [(0, 0, 0), (0, 0, 1)], "B": [(1, 1, 1)]}
    assert {(name, plan_of(question).centre(cell)) for name in places for cell in places[name]} <= named
    assert [label.text for label in labels] == ["z = 0", "z = 1", *"AAB", *"AB", *"AB"]


def test_no_two_cubes_share_a_spot_in_the_layers():
    plan = plan_of(packing(board="4x3x11", pieces="soma").puzzle.describe())
    assert len(SQUARE.regions(plan.laid(plan.box()))) == 11
    assert len(plan.laid(plan.box())) == 132


def test_a_shaded_view_has_only_the_faces_that_are_open_to_the_viewer():
    cubes = packing(board="2x3x4", pieces="soma").puzzle.board
    faces = [mark for mark in shaded([Solid(cubes, palette.UNPLACED)]).marks if mark.fill]
    assert len(faces) == 2 * 3 + 3 * 4 + 2 * 4
    assert len({face.fill for face in faces}) == 3


def test_a_loose_piece_is_never_shown_as_its_mirror_image():
    for shape in FAMILIES["pentacubes"].pieces().values():
        assert clearest(shape) in CUBIC.orientations(shape, CUBIC.rotations)


@pytest.mark.parametrize(
    ("keys", "entry", "cell"),
    [
        ({"board": "3x1", "lattice": "hexagonal"}, [".Z."], (1, 0)),
        ({"board": "3x1", "lattice": "triangular"}, [".Z."], (1, 0)),
        ({"board": "1x1x2"}, [["."], ["Z"]], (0, 0, 1)),
    ],
)
def test_a_mistake_is_framed_at_its_cell(keys, entry, cell):
    question = packing(**keys, pieces={"A": "X"}).puzzle.describe()
    [panel] = Sheet(question, [Position({"layout": entry})], Words("en")).content().panels
    *_, frame = (m for m in panel.board.marks if isinstance(m, Lines) and m.stroke == palette.MISTAKE)
    corners = frame.lines[0][1:]
    middle = tuple(sum(axis) / len(corners) for axis in zip(*corners, strict=True))
    assert middle == pytest.approx(plan_of(question).centre(cell))


def test_a_notebook_shows_cubes():
    instance = packing(**STEP)
    assert "z = 1" in instance_html(instance)
    assert palette.tint(1).fill in answers_html(instance, [STEP_ANSWER])
