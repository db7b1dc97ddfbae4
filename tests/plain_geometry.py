"""The four lattices as they lie in space, for the brute force: real centres, distances and rotations."""

from functools import cache
from itertools import permutations, product
from math import cos, dist, pi, sin, sqrt

import numpy as np

ROW = sqrt(3) / 2


def cells_in(picture, mark="X"):
    if all(isinstance(row, str) for row in picture):
        return frozenset((x, y) for y, row in enumerate(picture) for x, own in enumerate(row) if own == mark)
    return frozenset((*cell, z) for z, layer in enumerate(picture) for cell in cells_in(layer, mark))


class Geometry:
    """Cells share a side, or a point, if their centres are within `side`, or `point`, of each other."""

    def __init__(self, centre, cell_at, turns, side, point, dimensions=2):
        self.centre, self.cell_at, self.turns, self.dimensions = centre, cell_at, turns, dimensions
        self.reach = {"any": 0, "corners": side + 0.01, "none": point + 0.01}
        self.around = cache(self.around)
        self.orientations = cache(self.orientations)

    def around(self, cell, contact):
        box = product(*(range(at - 2, at + 3) for at in cell))
        return [one for one in box if 0 < dist(self.centre(*one), self.centre(*cell)) < self.reach[contact]]

    def near(self, cells, contact):
        """The cells that touch these in a way that `contact` forbids."""
        return {other for cell in cells for other in self.around(cell, contact)}

    def parts(self, cells):
        parts = []
        for cell in cells:
            joined = [part for part in parts if not part.isdisjoint(self.around(cell, "corners"))]
            parts = [part for part in parts if part not in joined] + [{cell}.union(*joined)]
        return parts

    def matrices(self, mirrored):
        if self.dimensions == 3:
            shuffles = product(permutations(np.eye(3)), product((1, -1), repeat=3))
            matrices = [np.array(rows) * signs for rows, signs in shuffles]
            return [matrix for matrix in matrices if (np.linalg.det(matrix) < 0) == mirrored]
        angles = [2 * pi * step / self.turns for step in range(self.turns)]
        return [np.array([[cos(a), -sin(a)], [sin(a), cos(a)]]) * (1, -1 if mirrored else 1) for a in angles]

    def moved(self, cells, matrix, onto=None):
        """Each cell's image. With `onto`, the images are then slid towards those cells."""
        image = {cell: tuple(map(round, self.cell_at(*matrix @ self.centre(*cell)))) for cell in cells}
        step = self.step(min(image.values()), min(onto)) if onto else None
        return {cell: self.slid(own, step) for cell, own in image.items()} if step else image

    def step(self, cell, target):
        """The slide from one to the other, or None if that would not take cells to cells."""
        step = tuple(to - at for at, to in zip(cell, target, strict=True))
        return None if self.centre is _triangle_centre and sum(step) % 2 else step

    def slid(self, cell, step):
        return tuple(map(sum, zip(cell, step, strict=True)))

    def at_origin(self, cells):
        origin = (0,) * self.dimensions
        step = self.step(min(cells), origin) or self.step(min(cells), (1, 0))
        return frozenset(self.slid(cell, step) for cell in cells)

    def orientations(self, cells, turns):
        matrices = self.matrices(False) + self.matrices(True) * (turns == "free")
        chosen = matrices[:1] if turns == "fixed" else matrices
        return frozenset(self.at_origin(self.moved(cells, matrix).values()) for matrix in chosen)

    def places(self, shape, room):
        steps = filter(None, (self.step(min(shape), cell) for cell in sorted(room)))
        return [place for step in steps if (place := frozenset(self.slid(c, step) for c in shape)) <= room]


def _triangle_centre(x, y):
    """The origin is the tip of triangle (0, 0)."""
    return x / 2, ROW * (y + (1 if (x + y) % 2 else 2) / 3)


GEOMETRIES = {
    "square": Geometry(lambda *cell: cell, lambda *point: point, 4, 1, sqrt(2)),
    "cubic": Geometry(lambda *cell: cell, lambda *point: point, 4, 1, sqrt(3), dimensions=3),
    "hexagonal": Geometry(
        lambda x, y: (x + y / 2, y * ROW), lambda u, v: (u - v / ROW / 2, v / ROW), 6, 1, 1
    ),
    "triangular": Geometry(_triangle_centre, lambda u, v: (2 * u, v // ROW), 6, 1 / sqrt(3), 2 / sqrt(3)),
}
