"""The order in which the cells are decided, and sets of cells as the bits of an integer."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from gridproof.encodings.grid import Cell, Shape, bounding_box
from gridproof.pipeline.engines.cover_search.kernels.structs import Words

Bits = int


class Scan:
    """Numbers the cells row by row, with the board turned so that its rows are short.

    A spare column parts each row from the next, and a spare row follows the last.
    """

    def __init__(self, board: Shape) -> None:
        self.left, self.top, right, bottom = bounding_box(board)
        width, height = right - self.left + 1, bottom - self.top + 1
        self.is_transposed = width > height
        self.stride = min(width, height) + 1
        self.end = self.stride * (max(width, height) + 1)
        self._row_starts = sum(1 << start for start in range(0, self.end, self.stride))

    def number(self, cell: Cell) -> int:
        column, row = self._turned((cell[0] - self.left, cell[1] - self.top))
        return row * self.stride + column

    def cell(self, number: int) -> Cell:
        row, column = divmod(number, self.stride)
        x, y = self._turned((column, row))
        return x + self.left, y + self.top

    def bits(self, cells: Iterable[Cell]) -> Bits:
        return sum(1 << self.number(cell) for cell in cells)

    def cells(self, bits: Bits) -> Shape:
        return frozenset(map(self.cell, members(bits)))

    def fit(self, shape: Shape, free: Bits) -> tuple[Bits, Bits]:
        """A normalised shape as offsets from its first cell, and where that cell puts it all on `free`."""
        turned = [self._turned(cell) for cell in shape]
        spare_columns = self.stride - 1 - max(column for column, _ in turned)
        if spare_columns <= 0:
            return 0, 0
        pattern = sum(1 << row * self.stride + column for column, row in turned)
        corners = self._row_starts * (2**spare_columns - 1)
        for offset in members(pattern):
            corners &= free >> offset
        return pattern >> lowest(pattern), corners << lowest(pattern)

    def vertices(self, cells: Bits) -> Bits:
        """Each has the number of the cell whose top left corner it is."""
        upper = cells | cells << 1
        return upper | upper << self.stride

    def halo(self, cells: Bits, contact: str) -> Bits:
        """The cells, with those that another piece of their set may not cover."""
        if contact == "any":
            return cells
        raised = cells << 1  # one place up, so that the first cell's left neighbour has a bit
        beside = raised | raised << 1 | raised >> 1
        spreading = beside if contact == "none" else raised
        return (beside | spreading << self.stride | spreading >> self.stride) >> 1

    def _turned(self, cell: Cell) -> Cell:
        return (cell[1], cell[0]) if self.is_transposed else cell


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
