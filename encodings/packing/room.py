"""Where a shape fits among some cells."""

from collections import Counter
from collections.abc import Iterator
from math import prod
from operator import ge, mul

from gridproof.encodings.grid import Cell, Shape, bounding_box, normalised
from gridproof.encodings.lattice import Lattice


class Room:
    """The cells are the bits of one number, column by column, so that a shape is tried everywhere at once."""

    def __init__(self, lattice: Lattice, cells: Shape, size: tuple[int, ...]) -> None:
        self.lattice, self.size = lattice, size
        # The gaps keep a shape from running on into the next column.
        self.strides = [prod(2 * side for side in size[axis + 1 :]) for axis in range(len(size))]
        self.cell_at = {self._bit(cell): cell for cell in cells}
        self.bits_by_direction = Counter[int]()
        for bit, cell in self.cell_at.items():
            self.bits_by_direction[lattice.direction(cell)] += 1 << bit
        self.bits = self.bits_by_direction.total()

    def count(self, shape: Shape) -> int:
        """How many places a shape has, as it lies."""
        return self._fit(shape)[0].bit_count()

    def places(self, shape: Shape) -> Iterator[Shape]:
        """The places of a shape as it lies, column by column."""
        origins, offsets = self._fit(shape)
        while origins:
            origin = (origins & -origins).bit_length() - 1
            origins &= origins - 1
            yield frozenset([self.cell_at[origin + offset] for offset in offsets])

    def _bit(self, cell: Cell) -> int:
        return sum(map(mul, cell, self.strides))

    def _fit(self, shape: Shape) -> tuple[int, list[int]]:
        """A bit for each position of the lowest corner of the shape's box, and the cells' bits from there."""
        cells = normalised(shape)
        if any(map(ge, bounding_box(cells)[len(self.size) :], self.size)):
            return 0, []
        offsets = sorted(map(self._bit, cells))
        origins = self.bits_by_direction[self.lattice.direction(min(shape))] >> offsets[0]
        for offset in offsets:
            origins &= self.bits >> offset
        return origins, offsets
