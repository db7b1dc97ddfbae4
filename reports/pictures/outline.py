"""The boundary of a set of cells on a flat lattice, and the grid lines inside it."""

import math
from collections.abc import Iterator, Sequence

from gridproof.encodings.grid import Cell, Shape
from gridproof.encodings.lattice import SQUARE, Lattice
from gridproof.reports.pictures.scene import Point, position

Side = tuple[Cell, Cell]  # from one corner to the next


def outline(cells: Shape, inset: float = 0, lattice: Lattice = SQUARE) -> list[list[Point]]:
    """Closed loops of corners, moved inwards by `inset`. The cells are always on the walker's right."""
    following = _following(cells, lattice)
    unwalked, loops = {side for side in following if side[::-1] not in following}, []
    for side in sorted(unwalked):
        loop: list[Point] = []
        while side in unwalked:
            unwalked.remove(side)
            # Swinging from cell to cell round the corner keeps apart those that meet only there.
            onward = following[side]
            while onward[::-1] in following:
                onward = following[onward[::-1]]
            if _step(side) != _step(onward):
                loop.append(_mitred([position(corner, lattice) for corner in (*side, onward[1])], inset))
            side = onward
        if loop:
            loops.append(loop)
    return loops


def closed(loops: Sequence[Sequence[Point]]) -> list[list[Point]]:
    """For drawing with no fill."""
    return [[*loop, loop[0]] for loop in loops]


def inner_lines(cells: Shape, lattice: Lattice = SQUARE) -> list[list[Point]]:
    """The sides between two of the cells, joined into the longest straight lines."""
    sides = _following(cells, lattice)
    starts: dict[tuple[Cell, Cell], Cell] = {}  # of each line so far, by its end and its direction
    for side in sorted(side for side in sides if side[0] < side[1] and side[::-1] in sides):
        starts[side[1], _step(side)] = starts.pop((side[0], _step(side)), side[0])
    return [[position(start, lattice), position(end, lattice)] for (end, _), start in starts.items()]


def _following(cells: Shape, lattice: Lattice) -> dict[Side, Side]:
    """For each side of each cell, the next one clockwise."""
    return {(a, b): (b, c) for cell in cells for a, b, c in _turns(lattice.cell_corners(cell))}


def _turns(corners: Sequence[Cell]) -> Iterator[tuple[Cell, Cell, Cell]]:
    (x, y), (u, v) = _step((corners[0], corners[1])), _step((corners[1], corners[2]))
    clockwise = corners if x * v > y * u else corners[::-1]
    return ((clockwise[n - 2], clockwise[n - 1], corner) for n, corner in enumerate(clockwise))


def _step(side: Side) -> Cell:
    (x, y), (u, v) = side
    return u - x, v - y


def _mitred(turn: Sequence[Point], inset: float) -> Point:
    """The middle of three corners, moved so that both its sides move to their right by `inset`."""
    before, at, after = (complex(*point) for point in turn)
    one, other = (1j * step / abs(step) for step in (at - before, after - at))
    moved = at + inset * (one + other) / (1 + (one * other.conjugate()).real)
    return moved.real, moved.imag


def hatching(loops: Sequence[Sequence[Point]], normal: Point) -> Iterator[list[Point]]:
    """Parallel strokes inside the loops. They line up from one piece to the next."""
    crossings = []
    for loop in loops:
        for start, end in zip(loop, [*loop[1:], loop[0]], strict=True):
            low, high = (2 * (x * normal[0] + y * normal[1]) - 0.5 for x, y in (start, end))
            for level in range(math.ceil(min(low, high)), math.ceil(max(low, high))):
                share = (level - low) / (high - low)
                x, y = (at + share * (to - at) for at, to in zip(start, end, strict=True))
                crossings.append((level, x * normal[1] - y * normal[0], (x, y)))
    points = [point for *_, point in sorted(crossings)]
    return (points[first : first + 2] for first in range(0, len(points), 2))
