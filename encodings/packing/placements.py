"""Pieces on the board, and the two ways to write them: a picture in letters, and a list."""

from collections.abc import Iterable, Mapping, Sequence
from string import ascii_uppercase
from typing import Any, NamedTuple

from gridproof.encodings.grid import Cell, Shape

LETTERS = frozenset(ascii_uppercase)


class Placement(NamedTuple):
    """A piece on the board. `colour` is its set, counted from 0."""

    name: str
    colour: int
    cells: Shape

    @property
    def key(self) -> tuple[str, int]:
        return self.name, self.colour

    @property
    def letter(self) -> str | None:
        """Its mark in a layout: upper case for the first set, lower case for the second. Others have none."""
        if self.name not in LETTERS or self.colour > 1:
            return None
        return self.name.lower() if self.colour else self.name

    def describe(self) -> dict[str, Any]:
        return {"piece": self.name, "set": self.colour + 1, "cells": [[x, y] for x, y in sorted(self.cells)]}


def in_order(placements: Iterable[Placement]) -> tuple[Placement, ...]:
    return tuple(sorted(placements, key=lambda piece: (piece.name, piece.colour, min(piece.cells))))


def placements_of(layout: Sequence[str]) -> tuple[Placement, ...]:
    """All the cells of each letter in a clean layout picture. `Rules.placements_in` also parts the copies."""
    cells_by_mark: dict[str, set[Cell]] = {}
    for y, row in enumerate(layout):
        for x, mark in enumerate(row):
            if mark != ".":
                cells_by_mark.setdefault(mark, set()).add((x, y))
    return in_order(
        Placement(mark.upper(), int(mark.islower()), frozenset(cells))
        for mark, cells in cells_by_mark.items()
    )


def listed_placements(entries: Iterable[Mapping[str, Any]]) -> tuple[Placement, ...]:
    """The reverse of `Placement.describe`."""
    return in_order(
        Placement(entry["piece"], entry["set"] - 1, frozenset((x, y) for x, y in entry["cells"]))
        for entry in entries
    )


def twin_distance(one: Iterable[Cell], other: Shape) -> int:
    """The smallest Manhattan distance between a cell of each, minus 1."""
    return min(abs(x - u) + abs(y - v) for x, y in one for u, v in other) - 1
