"""Let the exhaustive search meet few, but at least one, of the layouts that are images of each other."""

from functools import reduce

import numpy as np

from gridproof.encodings.packing.symmetry import Symmetry
from gridproof.pipeline.engines.packing_search.bitboards import Array, turned, under_cells
from gridproof.pipeline.engines.packing_search.burden import can_order_by_burden, order_by_burden
from gridproof.pipeline.engines.packing_search.kernels.structs import FLIP_X, FLIP_Y, TRANSPOSE
from gridproof.pipeline.engines.packing_search.problem import Problem

# The fields of the rules that `break_symmetry` chooses an image by.
CHOOSING_RULES = (
    *("breaks_symmetry", "fixes_first_set", "opening_cells", "lead_letter", "lead_anchors"),
    *("burden_order", "total_burden", "level_charges", "side_columns", "is_slim"),
)


def describe_group(problem: Problem, group: list[Symmetry]) -> None:
    """Tell the kernels the symmetries, so that they can count the layouts up to them."""
    bitboards, rules = problem.bitboards, problem.rules
    cells = bitboards.inward(problem.scan)
    turns = [turned(cells, turn, bitboards.width, bitboards.height) for turn in range(8)]
    rules["group_size"] = len(group)
    for number, symmetry in enumerate(group):
        rules["group_turn"][number] = turns.index(bitboards.inward(symmetry.image[c] for c in problem.scan))
        rules["group_swap"][number] = symmetry.swaps_sets


def break_symmetry(problem: Problem, group: list[Symmetry], scan_order: str) -> None:
    """Order the images by openings or burdens, hold one piece to few places, or fix the first set."""
    puzzle, rules = problem.puzzle, problem.rules
    turns = [symmetry for symmetry in group if not symmetry.swaps_sets]
    free = set(puzzle.shapes) - {piece.name for piece in puzzle.given}
    rules["breaks_symmetry"] = True
    if rules["central"]:
        _open_symmetrically(problem, group)
    elif scan_order == "quadrants" and can_order_by_burden(problem):
        order_by_burden(problem)
        rules["fixes_first_set"] = puzzle.sets == 2
    elif len(turns) > 1 and free:
        lead = min(free, key=lambda name: (len(puzzle.orientations(name)), -len(puzzle.shapes[name]), name))
        _hold_lead_piece(problem, lead)
    else:
        rules["fixes_first_set"] = puzzle.sets == 2 and not puzzle.given


def _open_symmetrically(problem: Problem, group: list[Symmetry]) -> None:
    """Scan the first cell's images next. Two pairs of twins then decide which image of a layout is met."""
    images = {symmetry.image[problem.scan[0]] for symmetry in group}
    problem.follow(sorted(problem.scan, key=lambda cell: cell not in images))
    opening = problem.scan[: len(images)]
    problem.rules["opening_cells"] = len(opening)
    for number, symmetry in enumerate(group):
        source = {symmetry.image[cell]: cell for cell in opening}
        problem.rules["opening_sources"][number, : len(opening)] = problem.bitboards.inward(
            source[cell] for cell in opening
        )


def _hold_lead_piece(problem: Problem, lead: str) -> None:
    """Of the places that are images of each other, leave it the one whose cells the scan meets first."""
    rules = problem.rules
    rules["lead_letter"] = letter = problem.bitboards.letters.index(lead)
    first, last = rules["first_shape"][letter : letter + 2]
    if first == last:  # the piece fits nowhere, which `max-pieces` allows
        return
    order_of = _order_of_places(problem, range(first, last))
    for shape, order in order_of.items():
        images = (
            _turned_back(order_of[rules["shape_image"][turn, shape]], turn)
            for turn in rules["group_turn"][: rules["group_size"]]
        )
        rules["lead_anchors"][shape - first] = problem.bitboards.rows_of_grid(
            order == reduce(np.minimum, images)
        )
    rules["lead_anchors"][: last - first] &= problem.anchors[0, first:last]
    problem.anchors[0, first:last] = rules["lead_anchors"][: last - first]


def _order_of_places(problem: Problem, shapes: range) -> dict[int, Array]:
    """For each shape and anchor, the place's number when all are sorted by their cells' ranks in the scan."""
    bitboards = problem.bitboards
    rank = np.zeros((bitboards.height, bitboards.width), np.int16)
    xs, ys = zip(*bitboards.inward(problem.scan), strict=True)
    rank[ys, xs] = range(len(xs))
    grids = {}
    for number in shapes:
        _, shape = bitboards.shapes[number]
        grids[number] = np.sort(np.stack(list(under_cells(rank, shape))), axis=0)
    words = np.concatenate([grid.reshape(len(grid), -1) for grid in grids.values()], axis=1)
    numbers = np.argsort(np.lexsort(words[::-1]))
    runs = np.split(numbers, np.cumsum([grid[0].size for grid in grids.values()])[:-1])
    return {shape: run.reshape(grids[shape][0].shape) for shape, run in zip(shapes, runs, strict=True)}


def _turned_back(grid: Array, turn: int) -> Array:
    """A grid over the anchors of a turned shape, indexed by the anchors of the shape itself."""
    grid = grid.T if turn & TRANSPOSE else grid
    return grid[:: -1 if turn & FLIP_Y else 1, :: -1 if turn & FLIP_X else 1]
