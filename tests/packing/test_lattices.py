import pickle

import pytest
from plain_geometry import GEOMETRIES
from samples import packing

from gridproof.encodings.lattice import CUBIC, LATTICES
from gridproof.encodings.packing.pieces import FAMILIES
from gridproof.pipeline.config import load_sweep
from gridproof.pipeline.errors import InputError


@pytest.mark.parametrize("name", LATTICES)
def test_neighbours_are_the_cells_that_are_near_in_space(name):
    lattice, geometry = LATTICES[name], GEOMETRIES[name]
    for cell in ((4, 6, 1)[: lattice.dimensions], (5, 6, 1)[: lattice.dimensions]):
        assert set(lattice.beside(cell)) == geometry.near([cell], "corners")
        assert set(lattice.around(cell)) == geometry.near([cell], "none")
    assert pickle.loads(pickle.dumps(lattice)) is lattice


# The numbers of free and of fixed polyforms: OEIS A000228, A001207, A000577, A001420, A000162 and A001931.
@pytest.mark.parametrize(
    ("family", "free", "fixed"),
    [
        *(("trihexes", 3, 11), ("tetrahexes", 7, 44), ("pentahexes", 22, 186)),
        *(("pentiamonds", 4, 36), ("hexiamonds", 12, 94), ("heptiamonds", 24, 250)),
        *(("tetracubes", 8, 86), ("pentacubes", 29, 534)),
    ],
)
def test_a_family_is_whole_and_implies_its_lattice(family, free, fixed):
    puzzle = packing(pieces=family, board="9x9").puzzle
    assert (puzzle.lattice, puzzle.sets, puzzle.contact) == (FAMILIES[family].lattice, 1, "any")
    assert len(puzzle.stock) == free
    assert len({shape for key in puzzle.stock for shape in puzzle.orientations(*key)}) == fixed


def test_a_box_makes_flat_pieces_one_cube_thick():
    puzzle = packing(board="3x4x5").puzzle
    assert (puzzle.lattice, puzzle.turns, puzzle.merge_reflections) == (CUBIC, "rotate", False)
    assert len(puzzle.orientations("F")) == 24 and len(puzzle.symmetries.motions) == 8
    assert len(packing(board="3x3x3", pieces="soma").puzzle.symmetries.motions) == 48


def test_a_cubic_shape_may_be_written_in_any_way():
    ways = [
        ["XX/X.", "X./.."],
        [["XX", "X."], ["X"]],
        "XX\nX.\n\nX.\n..\n",
        [[0, 0, -1], [1, 0, -1], [0, 1, -1], [0, 0, 0]],
    ]
    shapes = {packing(board="2x2x2", pieces={"P": way}).puzzle.shapes["P"] for way in ways}
    assert shapes == {FAMILIES["soma"].pieces()["P"]}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"objective": "min-r", "sets": 2}, "objective: this needs the square lattice"),
        ({"symmetry": "half-turn"}, "symmetry: this needs the square lattice"),
        ({"row_counts": [1, 1, 1]}, "row_counts: this needs the square lattice"),
        ({"require": [{"row": 0, "covered": 1}]}, "has no rows or columns"),
        ({"lattice": "triangular"}, "is on the hexagonal lattice, and the board on the triangular"),
        ({"lattice": "hexagonal", "board": "3x3x3"}, "the hexagonal lattice is flat"),
        ({"lattice": "hexagonal", "pieces": None}, "name a family, or draw the pieces"),
        ({"board": [[-1, 0], [0, 0], [0, -2]]}, "add [1, 2] to each of its cells"),
        ({"pieces": "dominoes", "board": "3x2", "symmetry": "diagonal"}, "as wide as it is high"),
    ],
)
def test_what_does_not_fit_the_lattice_is_bad_input(keys, message):
    with pytest.raises(InputError) as refusal:
        packing(**{"board": "3x3", "pieces": "trihexes"} | keys)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("keys", "names"),
    [
        ("pieces: soma, sweep: {side: [2, 3]}", "2x2x2 3x3x3"),
        ("sweep: {boards: [2x3x10]}", "2x3x10"),
        ("pieces: hexiamonds, sweep: {width: [2, 3], height: [2, 3], cells: 6}", "2x3 3x2"),
    ],
)
def test_sweeps(tmp_path, keys, names):
    (tmp_path / "s.yaml").write_text(f"{{puzzle: packing, {keys}}}")
    assert [member.name for member in load_sweep(tmp_path / "s.yaml")] == [
        f"s-{name}" for name in names.split()
    ]
