"""The verifier's own lattices. A shape is its cells' centres, along axes that every motion only shuffles."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from itertools import combinations, permutations, product
from math import prod
from operator import add, sub
from typing import Any

from gridproof.pipeline.verify.geometry import Point, connected_parts

Outline = frozenset[Point]


class Lattice:
    """Squares and cubes. `neighbours` share a side with a cell, and `touching` any point."""

    def __init__(self, dimensions: int) -> None:
        self.dimensions = dimensions
        self._points = [step for step in product((0, 1, -1), repeat=dimensions) if any(step)]
        self._sides = [step for step in self._points if sum(map(abs, step)) == 1]

    def neighbours(self, cell: Point) -> list[Point]:
        return _stepped(cell, self._sides)

    def touching(self, cell: Point) -> list[Point]:
        return _stepped(cell, self._points)

    def too_near(self, cell: Point, contact: str) -> list[Point]:
        """Where `contact` forbids another piece of the set of one on this cell."""
        return [] if contact == "any" else self.touching(cell) if contact == "none" else self.neighbours(cell)

    def vertices(self, cells: Collection[Point]) -> set[frozenset[Point]]:
        """The cells' corners. Each is named by all the cells that meet there."""
        return {frozenset(_stepped(cell, steps)) for cell in cells for steps in self._meetings(cell)}

    def parts(self, cells: Collection[Point]) -> list[set[Point]]:
        return connected_parts(cells, self.neighbours)

    def outline(self, cells: Collection[Point]) -> Outline:
        """Equal for two sets of cells exactly when one is a translation of the other."""
        return self._settled([self._centre(cell) for cell in cells])

    def outlines(self, cells: Collection[Point], turns: str) -> set[Outline]:
        """Those of all the ways in which `turns` lets a piece lie."""
        if turns == "fixed":
            return {self.outline(cells)}
        centres = [self._centre(cell) for cell in cells]
        return {
            self._settled([tuple(sign * centre[axis] for axis, sign in motion) for centre in centres])
            for motion, is_mirrored in self._motions
            if turns == "free" or not is_mirrored
        }

    def fitting(self, shape: Collection[Point], turns: str, room: Collection[Point]) -> list[Point] | None:
        """The cells of some place for the shape in the room, if there is one."""
        cell_at = {self._centre(cell): cell for cell in sorted(room)}
        for outline in self.outlines(shape, turns):
            offsets = [offset for offset in outline if len(offset) > 1]
            for first in cell_at:
                if all(tuple(map(add, first, offset)) in cell_at for offset in offsets):
                    cells = [cell_at[centre] for centre in _stepped(first, offsets)]
                    if self.outline(cells) == outline:
                        return cells
        return None

    def _meetings(self, cell: Point) -> list[list[Point]]:
        """For each corner, the steps to the cells that meet there."""
        return [list(product(*sides)) for sides in product([(-1, 0), (0, 1)], repeat=self.dimensions)]

    def _centre(self, cell: Point) -> Point:
        return cell

    def _settled(self, centres: list[Point]) -> Outline:
        first = min(centres)
        return frozenset(tuple(map(sub, one, first)) for one in centres)

    @cached_property
    def _motions(self) -> list[tuple[list[tuple[int, int]], bool]]:
        """Each is an axis and a sign for every coordinate, and whether that mirrors."""
        return [
            (list(zip(axes, signs, strict=True)), is_odd != (prod(signs) < 0))
            for axes, is_odd in _orders(self.dimensions)
            for signs in product((1, -1), repeat=self.dimensions)
        ]


class Hexagons(Lattice):
    """A centre has three coordinates that add up to 0."""

    def __init__(self) -> None:
        self.dimensions = 2
        self._sides = self._points = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]

    def _meetings(self, cell: Point) -> list[list[Point]]:
        return [[(0, 0), self._sides[side - 1], self._sides[side]] for side in range(6)]

    def _centre(self, cell: Point) -> Point:
        return *cell, -sum(cell)

    @cached_property
    def _motions(self) -> list[tuple[list[tuple[int, int]], bool]]:
        return [([(axis, sign) for axis in axes], is_odd) for axes, is_odd in _orders(3) for sign in (1, -1)]


class Triangles(Hexagons):
    def neighbours(self, cell: Point) -> list[Point]:
        return _stepped(cell, [(1, 0), (-1, 0), (0, _towards_base(cell))])

    def touching(self, cell: Point) -> list[Point]:
        base = _towards_base(cell)
        wide = [(dx, dy) for dx in range(-2, 3) for dy in (0, base) if dx or dy]
        return _stepped(cell, wide + [(dx, -base) for dx in (-1, 0, 1)])

    def _meetings(self, cell: Point) -> list[list[Point]]:
        base = _towards_base(cell)
        corners = (0, -base), (-1, base), (1, base)
        return [list(product((x - 1, x, x + 1), (0, y))) for x, y in corners]

    def _centre(self, cell: Point) -> Point:
        """In sixths of a triangle's height, across each of the three families of lines."""
        x, y = cell
        down = 6 * y + 3 + _towards_base(cell)
        return down, 3 * x - down // 2, -3 * x - down // 2

    def _settled(self, centres: list[Point]) -> Outline:
        """The centres alone do not say which way the triangles point."""
        return super()._settled(centres) | {(min(centres)[0] % 6,)}


def _towards_base(cell: Point) -> int:
    return -1 if sum(cell) % 2 else 1


def _stepped(cell: Point, steps: Collection[Point]) -> list[Point]:
    return [tuple(map(add, cell, step)) for step in steps]


def _orders(axes: int) -> Iterator[tuple[tuple[int, ...], bool]]:
    """Each order of the axes, and whether it takes an odd number of swaps."""
    for order in permutations(range(axes)):
        yield order, sum(one > other for one, other in combinations(order, 2)) % 2 == 1


LATTICES = {"square": Lattice(2), "cubic": Lattice(3), "hexagonal": Hexagons(), "triangular": Triangles()}


def lattice_of(question: Mapping[str, Any]) -> Lattice:
    return LATTICES[question.get("lattice", "square")]
