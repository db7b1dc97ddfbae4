"""Sets of cells on any lattice, written as a picture or as a list of cells."""

import re
from collections.abc import Sequence
from typing import TypeGuard

from gridproof.encodings.grid import Cell, Shape
from gridproof.encodings.lattice import CUBIC, Lattice
from gridproof.encodings.packing import Packing
from gridproof.pipeline.config import values
from gridproof.pipeline.config.values import is_list
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import quoted, within
from gridproof.pipeline.formats.pictures import marks_of, shape_of

COORDINATE = values.whole(-limits.PICTURE_SIDE, limits.PICTURE_SIDE - 1)


def lists_cells(value: object) -> TypeGuard[Sequence[Sequence[object]]]:
    """As against a cubic picture's layers, which hold rows."""
    if not is_list(value) or not value or not is_list(first := value[0]):
        return False
    return 1 < len(first) <= 3 and all(values.number_in(part) is not None for part in first)


def read_cells(lattice: Lattice, value: object) -> tuple[tuple[int, ...], Shape]:
    """The size of the picture, which for a list is just large enough, and its cells."""
    if lists_cells(value):
        cells = listed_cells(lattice, value)
        return tuple(1 + max(axis) for axis in zip(*cells, strict=True)), cells
    layers, found = _layers(lattice, value), set[Cell]()
    for layer, rows in layers.items():
        if layer:
            with within(f"layer z = {layer[0]}"):
                found.update(cell + layer for cell in shape_of(rows))
        else:
            found.update(shape_of(rows))
    width = max((len(row) for rows in layers.values() for row in rows), default=0)
    size = width, max(map(len, layers.values()), default=0), len(layers)
    return size[: lattice.dimensions], frozenset(found)


def read_marks(lattice: Lattice, value: object) -> dict[Cell, str]:
    layers = _layers(lattice, value).items()
    return {cell + layer: mark for layer, rows in layers for cell, mark in marks_of(rows).items()}


def listed_cells(lattice: Lattice, value: object) -> Shape:
    form = "[x, y, z]" if lattice is CUBIC else "[x, y]"
    if not is_list(value):
        raise InputError(f"{quoted(value)} is not a list of cells, each as {form}")
    cells = set[Cell]()
    for written in value:
        if not is_list(written) or len(written) != lattice.dimensions:
            raise InputError(f"{quoted(written)} is not a cell of the {lattice.name} lattice, {form}")
        if (cell := tuple(map(COORDINATE, written))) in cells:
            raise InputError(f"the list has cell {cell} twice")
        cells.add(cell)
    return frozenset(cells)


def board_cells(puzzle: Packing, value: object) -> Shape:
    return on_board(puzzle, read_cells(puzzle.lattice, value)[1])


def on_board(puzzle: Packing, cells: Shape) -> Shape:
    if outside := cells - puzzle.board:
        require_within_picture(puzzle, max(outside), f"cell {max(outside)}")
        raise InputError(f"cell {max(outside)} is a hole in the board")
    return cells


def require_within_picture(puzzle: Packing, cell: Cell, what: str) -> None:
    if not all(0 <= at < side for at, side in zip(cell, puzzle.size, strict=True)):
        raise InputError(f"{what} is off the {'x'.join(map(str, puzzle.size))} board")


def _layers(lattice: Lattice, value: object) -> dict[Cell, list[str]]:
    """Each layer's rows, by the coordinates that it adds to a cell: none on a flat lattice."""
    if lattice is not CUBIC:
        return {(): values.picture(value)}
    layers = value if is_list(value) else re.split(r"\n\s*\n", values.untrapped(value).strip("\n"))
    limits.require_at_most(len(layers), limits.PICTURE_SIDE, "layers")
    return {(z,): values.picture(layer) for z, layer in enumerate(layers)}
