"""A short key for the shape of a position. The search computes the same one in compiled code."""

import struct
from typing import NamedTuple

from gridproof.encodings.grid import ALL_TURNS, Cell, Shape, bounding_box

WORD = 2**64


class ShapeKey(NamedTuple):
    """Shared by a position's turned, mirrored and shifted copies. The digest has 128 bits."""

    size: int
    digest: bytes

    @staticmethod
    def of(position: Shape) -> "ShapeKey":
        left, top, right, bottom = bounding_box(position)
        centred = [(2 * x - left - right, 2 * y - top - bottom) for x, y in position]
        least = min(_digest([turn(cell) for cell in centred]) for turn in ALL_TURNS)
        return ShapeKey(len(position), struct.pack("<2q", *least))

    @staticmethod
    def parse(text: str) -> "ShapeKey":
        size, _, digest = text.partition(":")
        return ShapeKey(int(size), bytes.fromhex(digest))

    def __str__(self) -> str:
        """The form in which the parts of a split run store it."""
        return f"{self.size}:{self.digest.hex()}"


def _digest(cells: list[Cell]) -> tuple[int, int]:
    hashes = [_mixed((x << 32) + y + (1 << 31)) for x, y in cells]
    return _signed(sum(hashes)), _signed(sum(map(_mixed, hashes)))


def _mixed(number: int) -> int:
    """The SplitMix64 finaliser."""
    number %= WORD
    number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9 % WORD
    number = (number ^ number >> 27) * 0x94D049BB133111EB % WORD
    return number ^ number >> 31


def _signed(number: int) -> int:
    return (number + WORD // 2) % WORD - WORD // 2
