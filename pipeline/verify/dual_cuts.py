"""The capacity of a cut: the most weight that the pieces of two sets can collect from its cores."""

from collections import defaultdict
from collections.abc import Sequence, Set
from typing import NamedTuple

from gridproof.pipeline.verify.geometry import Point
from gridproof.pipeline.verify.lattices import LATTICES

MOST_CHOICES = 200_000


class Core(NamedTuple):
    weight: int
    cells: frozenset[Point]


def kept_clear(cells: Set[Point], contact: str) -> set[Point]:
    """The cells that no other piece of the same set may cover."""
    steps = LATTICES["square"].too_near((0, 0), contact)
    return {(x + dx, y + dy) for x, y in cells for dx, dy in [(0, 0), *steps]}


def capacity(cores: Sequence[Core], contact: str) -> int:
    """Cores inside different pieces do not overlap, and within one set they keep the contact rule."""
    choices = sorted(_choices_for_one_set(cores, contact), key=lambda choice: -choice.weight)
    using: dict[Point, int] = defaultdict(int)  # bit i: choice i covers the cell
    for number, choice in enumerate(choices):
        for cell in choice.cells:
            using[cell] |= 1 << number
    most = 0
    for heavier in choices:
        if 2 * heavier.weight <= most:
            break
        overlapping = 0
        for cell in heavier.cells:
            overlapping |= using[cell]
        most = max(most, heavier.weight + choices[lowest_clear_bit(overlapping)].weight)
    return most


def _choices_for_one_set(cores: Sequence[Core], contact: str) -> list[Core]:
    """Every group of cores that one set can hold at once, merged into one. The empty group is among them."""
    choices = [Core(0, frozenset())]
    for core in cores:
        clear = kept_clear(core.cells, contact)
        choices += [
            Core(weight + core.weight, cells | core.cells)
            for weight, cells in choices
            if clear.isdisjoint(cells)
        ]
        if len(choices) > MOST_CHOICES:
            raise ValueError("a cut has too many combinations of cores to check")
    return choices


def lowest_clear_bit(bits: int) -> int:
    return (bits ^ (bits + 1)).bit_length() - 1
