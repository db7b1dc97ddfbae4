"""Each lattice as the centres of its cells, and a way to measure distances between them.

All else follows: a turn is a matrix that keeps distances, and two cells touch if their centres are near.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np

Point = tuple[int, ...]
Matrix = np.ndarray[Any, Any]


def _triangle_centre(cell: Point) -> Point:
    """In thirds of a side, along the rows and down to the right."""
    x, y = cell
    return (3 * (x - y) // 2 - 1, 3 * y + 2) if (x + y) % 2 == 0 else ((3 * (x - y) - 1) // 2, 3 * y + 1)


class Geometry(NamedTuple):
    form: list[list[int]]  # the squared length of a step v is v @ form @ v
    side: int  # that of a step to a cell that shares a side
    point: int  # and the largest of a step to one that shares any point
    centre: Callable[[Point], Point] = tuple
    period: int = 1  # a shift is a multiple of this along each axis

    def turns(self) -> list[Matrix]:
        """The identity first."""
        form = np.array(self.form)
        matrices = np.array(list(product((1, 0, -1), repeat=form.size))).reshape(-1, *form.shape)
        kept = matrices[(matrices @ form @ matrices.transpose(0, 2, 1) == form).all(axis=(1, 2))]
        return sorted(kept, key=lambda turn: -turn.trace())

    def allowed_turns(self, rule: str) -> list[Matrix]:
        turns = [turn for turn in self.turns() if rule == "free" or np.linalg.det(turn) > 0]
        return turns[:1] if rule == "fixed" else turns

    def steps_kept_clear(self, contact: str) -> list[Point]:
        """From a piece to the cells that the rest of its set must keep off."""
        reach = {"any": -1, "corners": self.side, "none": self.point}[contact]
        steps = product(range(-4, 5), repeat=len(self.form))
        return [step for step in steps if np.array(step) @ self.form @ step <= reach]

    def shape_of(self, points: Sequence[Point], turn: Matrix) -> tuple[Point, ...]:
        """The points, turned, and shifted as near the origin as the lattice allows. In sorted order."""
        return tuple(sorted(self.settled(points, turn)))

    def settled(self, points: Sequence[Point], turn: Matrix) -> list[Point]:
        images = np.array(points) @ turn
        return list(map(tuple, (images - images.min(axis=0) // self.period * self.period).tolist()))


SLANTED = [[2, 1], [1, 2]]
GEOMETRIES = {
    "square": Geometry([[1, 0], [0, 1]], 1, 2),
    "cubic": Geometry([[1, 0, 0], [0, 1, 0], [0, 0, 1]], 1, 3),
    "hexagonal": Geometry(SLANTED, 2, 2),
    "triangular": Geometry(SLANTED, 6, 24, _triangle_centre, 3),
}


def marks_in(picture: Sequence[Any], later: Point = ()) -> Iterator[tuple[Point, str]]:
    """Each cell that is not a dot, and its mark. A picture is rows, or layers of rows."""
    for at, part in enumerate(picture):
        if not isinstance(picture, str):
            yield from marks_in(part, (at, *later))
        elif part != ".":
            yield (at, *later), part
