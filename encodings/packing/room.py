"""Where a shape fits among some cells."""

from collections.abc import Iterator

from gridproof.encodings.grid import Shape, bounding_box


class Room:
    """The cells are the bits of one number, column by column, so that a shape is tried everywhere at once."""

    def __init__(self, cells: Shape, height: int) -> None:
        self.height = height
        self.stride = 2 * height  # the gap keeps a shape from running on into the next column
        self.cell_at = {x * self.stride + y: (x, y) for x, y in cells}
        self.bits = sum(1 << bit for bit in self.cell_at)

    def count(self, shape: Shape) -> int:
        """How many places a normalised shape has."""
        return self._origins(shape).bit_count()

    def places(self, shape: Shape) -> Iterator[Shape]:
        """The places of a normalised shape, column by column."""
        offsets = [x * self.stride + y for x, y in shape]
        origins = self._origins(shape)
        while origins:
            origin = (origins & -origins).bit_length() - 1
            origins &= origins - 1
            yield frozenset([self.cell_at[origin + offset] for offset in offsets])

    def _origins(self, shape: Shape) -> int:
        """A bit for each position of the top left corner of the shape's bounding box."""
        if bounding_box(shape)[3] >= self.height:
            return 0
        origins = -1
        for x, y in shape:
            origins &= self.bits >> (x * self.stride + y)
        return origins
