"""The bit-parallel pruning beside a slow twin that uses sets of cells."""

from hypothesis import given, settings
from hypothesis import strategies as st
from samples import LAYOUT_109
from searching import packing

from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing import placements_of, twin_distance
from gridproof.pipeline.engines.packing_search.problem import Problem
from gridproof.pipeline.engines.packing_search.walker import Walker

PIECES = placements_of(LAYOUT_109)


def places_plainly(puzzle, pieces, letter, set_index):
    placed = {(piece.name, piece.set_index): piece.cells for piece in pieces}
    if (letter, set_index) in placed:
        return []
    taken = {cell for cells in placed.values() for cell in cells}
    own = [cell for piece in pieces if piece.set_index == set_index for cell in piece.cells]
    taken |= {(x + dx, y + dy) for x, y in own for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    places = [cells for cells in puzzle.places(letter) if taken.isdisjoint(cells)]
    if twin := placed.get((letter, 1 - set_index)):
        pairs = [name for name in puzzle.shapes if (name, 0) in placed and (name, 1) in placed]
        spent = sum(twin_distance(placed[name, 0], placed[name, 1]) ** 2 for name in pairs)
        return [cells for cells in places if spent + twin_distance(cells, twin) ** 2 <= puzzle.r_at_most]
    return places


@settings(max_examples=8)
@given(st.sets(st.sampled_from(PIECES), min_size=8, max_size=20))
def test_places_and_vertex_slack(pieces):
    puzzle = packing(board="12x12", r_at_most=109)
    problem = Problem(puzzle, "rows")
    walker = Walker(problem, problem.position_of(pieces))
    found, _ = walker.advance(budget=1, room=1, cut_depth=1)
    assert len(found) == 1
    frame = walker.workspace.frames[1]
    for set_index in (0, 1):
        places = {
            letter: places_plainly(puzzle, pieces, letter, set_index) for letter in sorted(puzzle.shapes)
        }
        assert list(frame["places"][set_index, :12]) == [len(options) for options in places.values()]
        usable = {cell for options in places.values() for cells in options for cell in cells}
        needed = sum(len(SQUARE.corners(puzzle.shapes[letter])) for letter in places if places[letter])
        assert list(found["boards"][0, set_index]) == list(problem.bitboards.rows(usable))
        assert frame["vertex_slack"][set_index] == len(SQUARE.corners(usable)) - needed
