"""A puzzle's board and pieces in the kernels' coordinates."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from gridproof.encodings.grid import Cell, Shape, bounding_box, normalised, shifted
from gridproof.encodings.packing import Packing, Placement
from gridproof.pipeline.engines.packing_search.kernels.structs import (
    BOARD_SIZES,
    BYTE,
    FLIP_X,
    FLIP_Y,
    NARROW_SIZES,
    SHAPE_SHIFT,
    TRANSPOSE,
    UNPLACED,
    Y_SHIFT,
    BoardSize,
    Position,
)

Array = np.ndarray[Any, Any]


def smallest_size(puzzle: Packing) -> BoardSize | None:
    left, top, right, bottom = bounding_box(puzzle.board)
    short, long = sorted((right - left + 1, bottom - top + 1))
    sizes = [size for size in BOARD_SIZES if short <= size.columns and long <= size.rows]
    sizes += [size for size in NARROW_SIZES if short < size.columns and long < size.rows]
    return min(sizes, key=lambda size: size.columns * size.rows, default=None)


def turned(cells: Iterable[Cell], turn: int, width: int, height: int) -> list[Cell]:
    flipped = [
        (width - 1 - x if turn & FLIP_X else x, height - 1 - y if turn & FLIP_Y else y) for x, y in cells
    ]
    return [(y, x) if turn & TRANSPOSE else (x, y) for x, y in flipped]


def extent(shape: Shape) -> tuple[int, int]:
    _, _, right, bottom = bounding_box(shape)
    return right + 1, bottom + 1


def under_cells(grid: Array, shape: Shape) -> Iterator[Array]:
    """For each cell of the shape, the grid's value under it, for every anchor at once."""
    width, height = extent(shape)
    rows, columns = len(grid) - height + 1, grid.shape[1] - width + 1
    return (grid[y : y + rows, x : x + columns] for x, y in shape)


def offsets_of(shapes: Iterable[Shape]) -> set[tuple[int, int]]:
    """Each (y, x) that is a cell of some shape, or lies to the left of one."""
    cells = {(0, 0)}.union(*shapes)
    return {(y, column) for x, y in cells for column in range(x + 1)}


class Bitboards:
    """The board is cropped to its cells, and transposed if it is wider than it is high."""

    def __init__(self, puzzle: Packing) -> None:
        size = smallest_size(puzzle)
        assert size is not None, "the engine refuses larger boards"
        self.puzzle, self.size = puzzle, size
        self.left, self.top, right, bottom = bounding_box(puzzle.board)
        self.is_transposed = right - self.left > bottom - self.top
        self.board = frozenset(self.inward(puzzle.board))
        self.width, self.height = extent(self.board)
        self.letters = sorted(puzzle.shapes)
        self.shapes = [
            (index, shape)
            for index, letter in enumerate(self.letters)
            for shape in sorted(map(normalised, map(self.inward, puzzle.orientations(letter))), key=sorted)
            if extent(shape)[0] <= self.width and extent(shape)[1] <= self.height
        ]
        self.shape_number = {shape: number for number, shape in enumerate(self.shapes)}

    def inward(self, cells: Iterable[Cell]) -> list[Cell]:
        cropped = [(x - self.left, y - self.top) for x, y in cells]
        return [(y, x) if self.is_transposed else (x, y) for x, y in cropped]

    def outward(self, cells: Shape) -> Shape:
        return shifted(((y, x) for x, y in cells) if self.is_transposed else cells, self.left, self.top)

    def rows(self, cells: Iterable[Cell]) -> Array:
        lanes = [0] * self.size.rows
        for x, y in cells:
            lanes[y] |= 1 << x
        return np.array(lanes, f"u{self.size.columns // 8}")

    def rows_of_grid(self, grid: Array) -> Array:
        """From an array of booleans that is indexed by y, then x."""
        padded = np.zeros((self.size.rows, self.size.columns), bool)
        padded[: grid.shape[0], : grid.shape[1]] = grid
        return np.packbits(padded, axis=1, bitorder="little").view(f"<u{self.size.columns // 8}")[:, 0]

    def encode(self, letter: str, cells: Shape) -> int:
        inside = self.inward(cells)
        x, y, _, _ = bounding_box(inside)
        return (
            self.shape_number[self.letters.index(letter), normalised(inside)] << SHAPE_SHIFT
            | y << Y_SHIFT
            | x
        )

    def pieces_of(self, position: Position) -> list[Placement]:
        return [
            Placement(letter, set_index, self._decode(placement))
            for set_index, placements in enumerate(position["placed"].tolist())
            for letter, placement in zip(self.letters, placements, strict=False)
            if placement != UNPLACED
        ]

    def _decode(self, placement: int) -> Shape:
        _, shape = self.shapes[placement >> SHAPE_SHIFT]
        return self.outward(shifted(shape, placement & BYTE, placement >> Y_SHIFT & BYTE))
