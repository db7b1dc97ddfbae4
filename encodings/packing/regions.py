"""Regions of cells in the packing model. `covered` has a literal for each cell of the board."""

from collections.abc import Iterator, Mapping

from gridproof.encodings.grid import Cell, Shape
from gridproof.encodings.model.constraints import FALSE, TRUE, Model, Rung, Total
from gridproof.encodings.packing.counting import inner_cells
from gridproof.encodings.packing.rules import PackingRules


def joined_region(
    model: Model, puzzle: PackingRules, may_join: Mapping[Cell, int], most: int
) -> dict[Cell, int]:
    """A variable for each cell. The true ones, up to `most`, are all reached side by side from the first."""
    cells = sorted(may_join)
    member = model.variables("member", "the cell is in a joined region", cells)
    first = model.variables("first", "the cell is its region's first", cells)
    begun = FALSE
    for cell in cells:
        model.clause(-member[cell], may_join[cell])
        model.clause(-first[cell], member[cell])
        model.clause(-first[cell], -begun)
        earlier, begun = begun, model.variable("begun", "the region has a cell up to this one")
        model.clause(-earlier, begun)
        model.clause(-member[cell], begun)
    model.at_most_one(first.values())
    supports = {
        variable: [(first[cell],), *((member[c],) for c in puzzle.lattice.beside(cell) if c in member)]
        for cell, variable in member.items()
    }
    model.grounded(supports, rounds=max(1, most))
    return member


def surely_enclosed(model: Model, puzzle: PackingRules, covered: Mapping[Cell, int]) -> Total:
    """It counts only enclosed cells: each cell around one is covered or enclosed too.

    Cells that nothing can cover share their fate with such neighbours, and so one variable.
    """
    inner, walls = inner_cells(puzzle), {cell for piece in puzzle.given for cell in piece.cells}
    bare = {cell for cell, is_covered in covered.items() if is_covered == FALSE}
    fields = [*_touching(puzzle, bare), *(frozenset([cell]) for cell in sorted(inner - bare - walls))]
    inside = model.variables("enclosed", "the cell is enclosed", filter(inner.issuperset, fields))
    inside_at = {cell: is_inside for field, is_inside in inside.items() for cell in field}
    for field, is_inside in inside.items():
        model.clause(-is_inside, -covered[min(field)])
        for other in sorted(set().union(*map(puzzle.lattice.around, field)) - field - walls):
            model.clause(-is_inside, covered[other], inside_at.get(other, FALSE))
    return Total([[Rung(len(field), is_inside)] for field, is_inside in inside.items()])


def _touching(puzzle: PackingRules, cells: set[Cell]) -> Iterator[Shape]:
    """The parts of these cells that hang together by any shared point."""
    left = set(cells)
    while left:
        part = edge = {min(left)}
        while edge:
            left -= edge
            edge = left.intersection(other for cell in edge for other in puzzle.lattice.around(cell))
            part = part | edge
        yield frozenset(part)


def perhaps_enclosed(model: Model, puzzle: PackingRules, covered: Mapping[Cell, int]) -> Total:
    """It counts every enclosed cell: any other is covered, or reached from the outside."""
    inner = sorted(inner_cells(puzzle))
    reached = model.variables("reached", "the cell is reached from off the board", inner)
    inside = model.variables("enclosed", "the cell is enclosed", inner)
    supports = {}
    for cell in inner:
        model.clause(-reached[cell], -covered[cell])
        model.clause(inside[cell], covered[cell], reached[cell])
        steps = (reached.get(other, -covered[other]) for other in puzzle.lattice.around(cell))
        supports[reached[cell]] = [
            () if step == TRUE else (step,) for step in dict.fromkeys(steps) if step != FALSE
        ]
    model.grounded(supports, rounds=max(1, len(inner)))
    return Total.counting(inside.values())
