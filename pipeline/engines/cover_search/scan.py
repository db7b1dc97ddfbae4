"""The order in which the cells are decided, and sets of cells as the bits of an integer."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from operator import mul, sub

import numpy as np
from numpy.typing import NDArray

from gridproof.encodings.grid import Cell, Shape, bounding_box, normalised
from gridproof.encodings.lattice import Lattice
from gridproof.pipeline.engines.cover_search.kernels.structs import Words

Bits = int


class Scan:
    """Numbers the cells row by row and layer by layer, with the board turned so that those are small.

    Spare cells follow the board along each axis, so that no step to a neighbour runs into the next row.
    """

    def __init__(self, lattice: Lattice, board: Shape) -> None:
        self.lattice, box = lattice, bounding_box(board)
        self.origin = box[: lattice.dimensions]
        self.sides = [
            1 + last - first for first, last in zip(self.origin, box[len(self.origin) :], strict=True)
        ]
        self._axes = sorted(range(lattice.dimensions), key=self.sides.__getitem__)  # the fastest first
        spare = max(map(max, lattice.around((0,) * lattice.dimensions)))
        *strides, self.end = accumulate((self.sides[axis] + spare for axis in self._axes), mul, initial=1)
        self.stride = strides[1]  # from row to row
        self._strides = [strides[self._axes.index(axis)] for axis in range(lattice.dimensions)]
        self._numbers = {cell: self._offset(map(sub, cell, self.origin)) for cell in board}
        self._cells = {number: cell for cell, number in self._numbers.items()}
        self.number, self.cell = self._numbers.__getitem__, self._cells.__getitem__

    def bits(self, cells: Iterable[Cell]) -> Bits:
        return sum(1 << number for number in map(self.number, cells))

    def cells(self, bits: Bits) -> Shape:
        return frozenset(map(self.cell, members(bits)))

    def fit(self, shape: Shape, free: Bits) -> tuple[Bits, Bits]:
        """A shape as offsets from its first cell, and where that cell puts it all on `free`."""
        cells, corners = normalised(shape), 1
        reaches = bounding_box(cells)[len(self.sides) :]
        for side, reach, stride in zip(self.sides, reaches, self._strides, strict=True):
            corners = sum(corners << step * stride for step in range(side - reach))
        if not corners:
            return 0, 0
        pattern = sum(1 << offset for offset in map(self._offset, cells))
        for offset in members(pattern):
            corners &= free >> offset
        direction = self.lattice.direction(min(shape, key=self._offset))
        return pattern >> lowest(pattern), corners << lowest(pattern) & self._by_direction.get(direction, 0)

    def vertices(self, cells: Bits) -> Bits:
        """Of squares. Each has the number of the cell whose top left corner it is."""
        upper = cells | cells << 1
        return upper | upper << self.stride

    def halo(self, cells: Bits, contact: str) -> Bits:
        """Some cells of the board, with those that another piece of their set may not cover."""
        halo = cells
        for sources, step in self._steps[contact]:
            halo |= (cells & sources) << step if step > 0 else (cells & sources) >> -step
        return halo

    @cached_property
    def _by_direction(self) -> dict[int, Bits]:
        directions = set(map(self.lattice.direction, self._numbers))
        return {
            direction: self.bits(cell for cell in self._numbers if self.lattice.direction(cell) == direction)
            for direction in directions
        }

    @cached_property
    def _steps(self) -> dict[str, list[tuple[Bits, int]]]:
        """For each `contact`, the steps to the cells that it bars, each with the cells that can take it."""
        steps: dict[str, list[tuple[Bits, int]]] = {"any": [], "corners": [], "none": []}
        for sources in self._by_direction.values():
            cell = self.cell(lowest(sources))
            for contact, others in (
                ("corners", self.lattice.beside(cell)),
                ("none", self.lattice.around(cell)),
            ):
                steps[contact] += [(sources, self._offset(map(sub, other, cell))) for other in others]
        return steps

    def _offset(self, step: Iterable[int]) -> int:
        return sum(map(mul, step, self._strides))


def lowest(bits: Bits) -> int:
    return (bits & -bits).bit_length() - 1


def members(bits: Bits) -> Iterator[int]:
    while bits:
        yield lowest(bits)
        bits &= bits - 1


def as_words(rows: Iterable[Bits], words: int) -> Words:
    """The lowest `words` words of each."""
    mask = 2 ** (64 * words) - 1
    data = b"".join((bits & mask).to_bytes(8 * words, "little") for bits in rows)
    return np.frombuffer(data, "<i8").reshape(-1, words).astype(np.int64)


def as_flags(rows: Iterable[Bits], length: int) -> NDArray[np.uint8]:
    """The lowest `length` bits of each, as an array of ones and zeros."""
    words = as_words(rows, length // 64 + 1)
    return np.unpackbits(words.view(np.uint8), axis=1, count=length, bitorder="little")
