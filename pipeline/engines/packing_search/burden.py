"""The tables with which `kernels/burdens.py` weighs the quadrants. See docs/methods/bitboard-search.md."""

from collections import defaultdict
from itertools import compress

import numpy as np

from gridproof.encodings.grid import Shape
from gridproof.encodings.lattice import SQUARE
from gridproof.pipeline.engines.packing_search import tuning
from gridproof.pipeline.engines.packing_search.bitboards import extent
from gridproof.pipeline.engines.packing_search.kernels.structs import (
    BY_HALF,
    BY_QUADRANT,
    CELLS,
    FLIP_X,
    FLIP_Y,
    TRANSPOSE,
    VERTICES,
)
from gridproof.pipeline.engines.packing_search.problem import Problem

QUARTERS = 4  # a point on a middle line is shared among the quadrants that meet there


def can_order_by_burden(problem: Problem) -> bool:
    """The total must be the same for all layouts, and both mirror images of a layout must be layouts."""
    puzzle, rules = problem.puzzle, problem.rules
    if puzzle.contact != "none" or puzzle.criterion.leaves_pieces_out or puzzle.given or rules["central"]:
        return False
    return bool(rules["has_margin"]) and {FLIP_X, FLIP_Y} <= turns_of(problem)


def order_by_burden(problem: Problem) -> None:
    bitboards, rules = problem.bitboards, problem.rules
    points = SQUARE.corners(bitboards.board)
    _divide(problem, VERTICES, points, tuning.VERTEX_CHARGE)
    _divide(problem, CELLS, bitboards.board, tuning.SLIM_CELL_CHARGE)
    rules["is_slim"][: len(bitboards.letters)] = slim_letters(problem)
    rules["total_burden"], rules["burden_order"] = total_burden(problem), burden_order(problem)
    _count_inner_vertices(problem, points)


def slim_letters(problem: Problem) -> list[bool]:
    thickness = [min(extent(problem.puzzle.shapes[letter])) for letter in problem.bitboards.letters]
    return [each < max(thickness) for each in thickness]


def total_burden(problem: Problem) -> int:
    puzzle = problem.puzzle
    missing_set = (2 - puzzle.sets) * len(SQUARE.corners(puzzle.board))  # it uses none
    slim = compress(problem.bitboards.letters, slim_letters(problem))
    slim_cells = puzzle.sets * sum(len(puzzle.shapes[letter]) for letter in slim)
    return QUARTERS * (
        tuning.VERTEX_CHARGE * (problem.spare_vertices + missing_set) + tuning.SLIM_CELL_CHARGE * slim_cells
    )


def burden_order(problem: Problem) -> int:
    return BY_QUADRANT if TRANSPOSE in turns_of(problem) else BY_HALF


def _count_inner_vertices(problem: Problem, points: Shape) -> None:
    """Where they leave a set less to spare than all vertices do."""
    bitboards, rules = problem.bitboards, problem.rules
    inner = {(x, y) for x, y in points if 0 < x < bitboards.width}
    needs: dict[int, list[int]] = defaultdict(list)
    for letter, shape in bitboards.shapes:
        columns = [x for x, _ in SQUARE.corners(shape)]
        for left in range(bitboards.width - extent(shape)[0] + 1):
            needs[letter].append(sum(0 < left + x < bitboards.width for x in columns))
    for letter, counts in needs.items():
        rules["inner_corners"][letter] = min(counts)
    rules["inner_vertices"][0] = bitboards.rows(inner)
    spare = len(inner) - rules["inner_corners"].sum()
    rules["counts_inner_vertices"] = spare < len(points) - rules["corners"].sum()


def turns_of(problem: Problem) -> set[int]:
    return set(problem.rules["group_turn"][: problem.rules["group_size"]].tolist())


def _divide(problem: Problem, kind: int, points: Shape, charge: int) -> None:
    """Masks for the left and right sides, and each row's charge in the top and bottom halves."""
    rules, rows_of = problem.rules, problem.bitboards.rows
    last_x, last_y = map(max, zip(*points, strict=True))
    for side, sign in enumerate((1, -1)):
        for with_middle in (0, 1):
            rules["side_columns"][4 * kind + 2 * side + with_middle] = rows_of(
                (x, y) for x, y in points if sign * (2 * x - last_x) < with_middle
            )
        from_middle = sign * (2 * np.arange(last_y + 1) - last_y)
        rules["level_charges"][2 * kind + side, : last_y + 1] = charge * (1 - np.sign(from_middle))
