"""An edge-connected set of empty cells in the packing model."""

from collections.abc import Mapping, Sequence

from gridproof.encodings.grid import EDGE_STEPS, Cell
from gridproof.encodings.model.constraints import FALSE, Model
from gridproof.encodings.packing.counting import covered_range
from gridproof.encodings.packing.rules import Rules


def free_region(model: Model, puzzle: Rules, covering: Mapping[Cell, Sequence[int]]) -> dict[Cell, int]:
    """A variable for each cell. The true ones are empty, and all reached step by step from the first."""
    cells = sorted(puzzle.board)
    free = model.variables("free", "the cell is in the free region", cells)
    first = model.variables("first", "the cell is the free region's first", cells)
    begun = FALSE
    for cell in cells:
        model.at_most_one([free[cell], *covering[cell]])
        model.clause(-first[cell], free[cell])
        model.clause(-first[cell], -begun)
        earlier, begun = begun, model.variable("begun", "the free region has a cell up to this one")
        model.clause(-earlier, begun)
        model.clause(-free[cell], begun)
    model.at_most_one(first.values())
    supports = {}
    for (x, y), variable in free.items():
        beside = [(x + dx, y + dy) for dx, dy in EDGE_STEPS]
        supports[variable] = [(first[x, y],), *((free[cell],) for cell in beside if cell in free)]
    model.grounded(supports, rounds=max(1, len(cells) - covered_range(puzzle)[0]))
    return free
