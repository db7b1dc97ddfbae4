"""What there is to place: sets of named pieces, each with a number of copies."""

from collections.abc import Mapping
from typing import NamedTuple

from gridproof.encodings.grid import Shape

Copies = tuple[int, int]
"""The fewest and the most copies of a piece that a layout has in one set."""
PieceKey = tuple[str, int]
"""A piece's name, and the index of its set, from 0."""

MOST_COPIES = 4_096  # no board has more cells
ONE_COPY, ANY_COPIES = (1, 1), (0, MOST_COPIES)


class PieceSet(NamedTuple):
    """`copies` leaves out the pieces that have exactly one."""

    pieces: Mapping[str, Shape]
    copies: Mapping[str, Copies] = {}


class Piece(NamedTuple):
    """One piece of one set. Its copies are never told apart, and a layout has `least` to `most` of them."""

    name: str
    set_index: int
    shape: Shape
    least: int
    most: int

    @property
    def key(self) -> PieceKey:
        return self.name, self.set_index
