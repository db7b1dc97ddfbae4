"""A packing's empty board, and the empty cells that an answer is measured by."""

from itertools import product

from gridproof.encodings.grid import Shape, bounding_box
from gridproof.encodings.lattice import CUBIC, SQUARE, Lattice
from gridproof.reports.pictures import palette
from gridproof.reports.pictures.outline import closed, inner_lines, outline
from gridproof.reports.pictures.pieces import GAP
from gridproof.reports.pictures.plan import Plan
from gridproof.reports.pictures.scene import Discs, Group, Lines, Mark, centre


def empty_board(board: Shape, plan: Plan, *, is_ruled: bool, frame_width: float) -> Group:
    cells = plan.laid(board)
    edge = outline(cells, 0, plan.flat)
    return Group(
        [
            hole_marks(plan.laid(holes(board, plan)), plan.flat),
            Lines(edge, palette.WHITE, 0, palette.WHITE),
            Lines(inner_lines(cells, plan.flat) if is_ruled else [], palette.RULING, 0.025),
            Lines(closed(edge), palette.FRAME, frame_width),
            *plan.layer_names(),
        ]
    )


def holes(board: Shape, plan: Plan) -> Shape:
    """Squares and cubes are filled out to their box. Other boards have no such frame, only gaps inside."""
    if plan.lattice is CUBIC:
        return plan.box() - board
    left, top, right, bottom = bounding_box(board)
    margin = 0 if plan.lattice is SQUARE else 2
    box = frozenset(
        product(range(left - margin, right + margin + 1), range(top - margin, bottom + margin + 1))
    )
    if not margin:
        return box - board
    parts = plan.lattice.regions(box - board)
    return frozenset().union(*(part for part in parts if all(left <= x <= right for x, _ in part)))


def hole_marks(cells: Shape, lattice: Lattice = SQUARE) -> Lines:
    return Lines(outline(cells, 0, lattice), palette.HOLE, 0, palette.HOLE)


def free_marks(cells: Shape, lattice: Lattice = SQUARE, undotted: Shape = frozenset()) -> list[Mark]:
    centres = [centre(cell, lattice) for cell in sorted(cells - undotted)]
    dots = Discs(centres, 0.06, palette.FREE_MARK, palette.FREE_MARK)
    return [Lines(outline(cells, GAP, lattice), palette.FREE, 0.04, palette.FREE), dots]
