"""Pieces on the board, and the two ways to write them: a picture in letters, and a list."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from string import ascii_uppercase
from typing import Any, NamedTuple

from gridproof.encodings.grid import Cell, Shape, marks_in
from gridproof.encodings.packing.stock import PieceKey

LETTERS = frozenset(ascii_uppercase)


class Placement(NamedTuple):
    """A piece on the board. Sets are counted from 0 here, and from 1 wherever a user sees them."""

    name: str
    set_index: int
    cells: Shape

    @property
    def key(self) -> PieceKey:
        return self.name, self.set_index

    @property
    def letter(self) -> str | None:
        """Its mark in a layout: upper case for the first set, lower case for the second. Others have none."""
        if self.name not in LETTERS or self.set_index > 1:
            return None
        return self.name.lower() if self.set_index else self.name

    def describe(self) -> dict[str, Any]:
        return {"piece": self.name, "set": self.set_index + 1, "cells": list(map(list, sorted(self.cells)))}


def in_order(placements: Iterable[Placement]) -> tuple[Placement, ...]:
    return tuple(sorted(placements, key=lambda piece: (piece.name, piece.set_index, min(piece.cells))))


def placements_of(layout: Sequence[Any]) -> tuple[Placement, ...]:
    """All the cells of each letter in a clean picture. `Packing.placements_in` also parts the copies."""
    cells_by_mark = defaultdict[str, set[Cell]](set)
    for cell, mark in marks_in(layout).items():
        cells_by_mark[mark].add(cell)
    return in_order(
        Placement(mark.upper(), int(mark.islower()), frozenset(cells))
        for mark, cells in cells_by_mark.items()
    )


def listed_placements(entries: Iterable[Mapping[str, Any]]) -> tuple[Placement, ...]:
    """The reverse of `Placement.describe`."""
    return in_order(
        Placement(entry["piece"], entry["set"] - 1, frozenset(map(tuple, entry["cells"])))
        for entry in entries
    )


def twin_distance(one: Iterable[Cell], other: Shape) -> int:
    """The smallest Manhattan distance between a cell of each, minus 1."""
    return min(abs(x - u) + abs(y - v) for x, y in one for u, v in other) - 1
