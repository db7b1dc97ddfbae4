"""Choosing which part of a layout to free."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random

from gridproof.encodings.grid import Cell, Shape
from gridproof.encodings.packing import Packing, Placement

Layout = Sequence[Placement]
Chooser = Callable[[Packing, Layout, int, Random], Shape]
"""Picks a zone of about so many cells. The pieces that meet it are freed."""


def patch(puzzle: Packing, layout: Layout, size: int, random: Random) -> Shape:
    """Around an empty cell, since a gain usually needs room."""
    empty = puzzle.usable.difference(*(piece.cells for piece in layout))
    return _around(puzzle, [random.choice(sorted(empty or puzzle.board))], size, random)


def two_patches(puzzle: Packing, layout: Layout, size: int, random: Random) -> Shape:
    """Around two pieces, which can then change places. Twins are taken together, as their value is joint."""
    if not layout:
        return patch(puzzle, layout, size, random)
    first = random.choice(layout)
    twins = [piece for piece in layout if piece.name == first.name and piece != first]
    second = random.choice(twins if twins and puzzle.has_twins else layout)
    return _around(puzzle, [_cell_of(first, random), _cell_of(second, random)], size, random)


def scattered(puzzle: Packing, layout: Layout, size: int, random: Random) -> Shape:
    """Whole pieces from anywhere, each with its twin."""
    if not layout:
        return patch(puzzle, layout, size, random)
    zone: set[Cell] = set()
    for piece in random.sample(layout, len(layout)):
        if len(zone) < size:
            together = (
                [other for other in layout if other.name == piece.name] if puzzle.has_twins else [piece]
            )
            zone.update(*(member.cells for member in together))
    return frozenset(zone)


def _cell_of(piece: Placement, random: Random) -> Cell:
    return random.choice(sorted(piece.cells))


def _around(puzzle: Packing, centres: list[Cell], size: int, random: Random) -> Shape:
    return frozenset(islice(_nearest_first(puzzle, centres, random), size))


def _nearest_first(puzzle: Packing, centres: list[Cell], random: Random) -> Iterator[Cell]:
    """Steps have random lengths, so that no two zones have one outline."""
    frontier, seen = [(0.0, cell) for cell in sorted(set(centres))], set(centres)
    while frontier:
        distance, cell = heapq.heappop(frontier)
        yield cell
        for other in puzzle.lattice.beside(cell):
            if other in puzzle.board and other not in seen:
                seen.add(other)
                heapq.heappush(frontier, (distance + random.expovariate(1), other))
    # The other parts of a board that is not joined.
    yield from random.sample(sorted(puzzle.board - seen), len(puzzle.board - seen))
