"""Local cuts: weighted cores, of which the pieces of a layout can contain only so much."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from gridproof.encodings.grid import EDGE_STEPS, Cell
from gridproof.pipeline.engines.dual.places import Places, Reals

Core = tuple[int, tuple[Cell, ...]]
"""A weight, and the cells that a piece must cover to collect it."""

CONTACT_STEPS = {
    "none": ((0, 0), *EDGE_STEPS, (1, 1), (1, -1), (-1, 1), (-1, -1)),
    "corners": ((0, 0), *EDGE_STEPS),
    "any": ((0, 0),),
}
LEAST_VIOLATION = 1.002


@dataclass(frozen=True)
class Cut:
    """Each piece collects the heaviest core that it contains, and together they stay within `capacity`."""

    cores: tuple[Core, ...]
    capacity: int
    ceiling: ClassVar[int] = 1

    def row(self, places: Places) -> Reals:
        """For each orbit, the share of the capacity that a piece takes."""
        cells = sorted({cell for _, core in self.cores for cell in core})
        near = np.flatnonzero(places.meeting(cells))
        xs, ys = places.xs[near], places.ys[near]
        covers = {cell: ((xs == cell[0]) & (ys == cell[1])).any(axis=1) for cell in cells}
        weights = np.zeros(len(places.orbit))
        for weight, core in sorted(self.cores):
            weights[near[np.all([covers[cell] for cell in core], axis=0)]] = weight
        return places.averaged(weights) / self.capacity


def windows(places: Places, usage: Reals, width: int, height: int) -> Iterator[tuple[list[Cell], float]]:
    """One window of this size from each orbit, lying or snapshot, and how many pieces meet it."""
    used = np.flatnonzero(usage)
    xs, ys = places.xs[used], places.ys[used]
    seen: set[frozenset[Cell]] = set()
    for across, down in dict.fromkeys([(width, height), (height, width)]):
        offsets = [(dx, dy) for dx in range(across) for dy in range(down)]
        corners = {(x - dx, y - dy) for x, y in set(zip(xs.flat, ys.flat, strict=True)) for dx, dy in offsets}
        for left, top in sorted((int(x), int(y)) for x, y in corners):
            if not (0 <= left <= places.puzzle.width - across and 0 <= top <= places.puzzle.height - down):
                continue
            cells = [(left + dx, top + dy) for dx, dy in offsets]
            if frozenset(cells) not in seen:
                seen.update(places.copies(cells))
                meets = ((left <= xs) & (xs < left + across) & (top <= ys) & (ys < top + down)).any(axis=1)
                yield list(cells), float(usage[used[meets]].sum())


def plain_cuts(places: Places, usage: Reals) -> Iterator[Cut]:
    """Those that `usage` breaks: one piece on a cell, and without contact one of each set at a vertex."""
    sizes = {(1, 1): 1, (2, 2): 2} if places.puzzle.contact == "none" else {(1, 1): 1}
    for (width, height), capacity in sizes.items():
        for cells, used in windows(places, usage, width, height):
            if used > capacity * LEAST_VIOLATION:
                yield Cut(tuple((1, (cell,)) for cell in cells), capacity)
