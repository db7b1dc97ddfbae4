"""The four lattices. Each says where a cell's corners are and how it can be turned, and the rest follows."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import permutations, product
from math import prod, sqrt
from operator import add, sub
from typing import NamedTuple, Protocol

from gridproof.encodings import grid
from gridproof.encodings.grid import Cell, Shape, Turn, lowest_corner, shifted


class Motion(Protocol):
    """A rotation or a reflection of a whole lattice."""

    def __call__(self, cell: Cell) -> Cell: ...

    def __hash__(self) -> int: ...


# In coordinates whose axes meet at 60°.
SIXTH_TURNS = (
    Turn(1, 0, 0, 1),
    Turn(0, -1, 1, 1),
    Turn(-1, -1, 1, 0),
    Turn(-1, 0, 0, -1),
    Turn(0, 1, -1, -1),
    Turn(1, 1, -1, 0),
)
SIX_MIRRORS = tuple(Turn(yx, yy, xx, xy) for xx, xy, yx, yy in SIXTH_TURNS)


class Lattice:
    name: str
    dimensions = 2
    rotations: Sequence[Motion]  # the identity first
    reflections: Sequence[Motion]
    is_chequered = True  # cells that share a side differ in the parity of their coordinates' sum

    def cell_corners(self, cell: Cell) -> Sequence[Cell]:
        """In whole coordinates of the lattice's choosing, and on a flat lattice in order round the cell."""
        raise NotImplementedError

    def drawn(self, corner: Cell) -> tuple[float, float]:
        """Where a corner of a flat lattice is on paper."""
        raise NotImplementedError

    def direction(self, cell: Cell) -> int:
        """Equal for two cells exactly when a translation of the lattice takes one to the other."""
        return 0

    def __repr__(self) -> str:
        return self.name.upper()

    def __reduce__(self) -> str:
        """Each lattice exists once, in every process."""
        return repr(self)

    @property
    def motions(self) -> tuple[Motion, ...]:
        return *self.rotations, *self.reflections

    def outline(self, cell: Cell) -> list[tuple[float, float]]:
        return list(map(self.drawn, self.cell_corners(cell)))

    def allows_shift(self, offset: Cell) -> bool:
        return self.direction(offset) == 0

    def beside(self, cell: Cell) -> list[Cell]:
        """The cells that share a side, or a face, with this one."""
        return [tuple(map(add, cell, step)) for step in self._side_steps[self.direction(cell)]]

    def around(self, cell: Cell) -> list[Cell]:
        """The cells that share any point with this one."""
        return [tuple(map(add, cell, step)) for step in self._corner_steps[self.direction(cell)]]

    def corners(self, cells: Iterable[Cell]) -> Shape:
        return frozenset([corner for cell in cells for corner in self.cell_corners(cell)])

    def sides(self, cells: Iterable[Cell]) -> Shape:
        """Each side is named by the sum of the two cells that share it."""
        return frozenset([tuple(map(add, cell, other)) for cell in cells for other in self.beside(cell)])

    def perimeter(self, shape: Shape) -> int:
        return sum(other not in shape for cell in shape for other in self.beside(cell))

    def regions(self, cells: Iterable[Cell]) -> list[Shape]:
        """The parts that are joined by sides, in the order of their smallest cells."""
        unseen, parts = set(cells), []
        for start in sorted(unseen):
            if start in unseen:
                unseen.remove(start)
                part = [start]
                for cell in part:
                    beside = unseen.intersection(self.beside(cell))
                    unseen -= beside
                    part.extend(beside)
                parts.append(frozenset(part))
        return parts

    def normalised(self, cells: Iterable[Cell]) -> Shape:
        """Translated to the origin, or one step to its right where the cells would change direction."""
        shape = frozenset(cells)
        x, *others = offset = tuple(-least for least in lowest_corner(shape))
        return shifted(shape, x if self.allows_shift(offset) else x + 1, *others)

    def orientations(self, shape: Shape, motions: Sequence[Motion] | None = None) -> tuple[Shape, ...]:
        """The different normalised images of a shape, in the order of the motions: by default all."""
        return _orientations(self, shape, tuple(self.motions if motions is None else motions))

    def turned_in_place(self, cells: Shape, motion: Motion) -> dict[Cell, Cell]:
        """Where each cell goes, with the lowest corner of the bounding box kept where it is."""
        moved = {cell: motion(cell) for cell in cells}
        offset = tuple(map(sub, lowest_corner(cells), lowest_corner(moved.values())))
        return {cell: tuple(map(add, image, offset)) for cell, image in moved.items()}

    @cached_property
    def _side_steps(self) -> dict[int, list[Cell]]:
        return self._steps_to_cells_that_share(2 ** (self.dimensions - 1))

    @cached_property
    def _corner_steps(self) -> dict[int, list[Cell]]:
        return self._steps_to_cells_that_share(1)

    def _steps_to_cells_that_share(self, corners: int) -> dict[int, list[Cell]]:
        """By the direction of the cell that they start from."""
        near = [step for step in product(range(-2, 3), repeat=self.dimensions) if any(step)]
        return {
            direction: [
                step
                for step in near
                if len(self.corners([cell]) & self.corners(shifted([cell], *step))) >= corners
            ]
            for direction, cell in {self.direction(cell): cell for cell in near}.items()
        }


@lru_cache(maxsize=4096)
def _orientations(lattice: Lattice, shape: Shape, motions: tuple[Motion, ...]) -> tuple[Shape, ...]:
    return tuple(dict.fromkeys(lattice.normalised(map(motion, shape)) for motion in motions))


class Square(Lattice):
    name = "square"
    rotations, reflections = grid.ROTATIONS, grid.REFLECTIONS

    def cell_corners(self, cell: Cell) -> Sequence[Cell]:
        x, y = cell
        return (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)

    def drawn(self, corner: Cell) -> tuple[float, float]:
        return corner[0], corner[1]


class Hexagonal(Lattice):
    """The axes meet at 60°, so each row lies half a cell to the right of the one above."""

    name = "hexagonal"
    rotations, reflections = SIXTH_TURNS, SIX_MIRRORS
    is_chequered = False

    def cell_corners(self, cell: Cell) -> Sequence[Cell]:
        """In thirds of the step from cell to cell."""
        x, y = cell
        return [(3 * x + dx, 3 * y + dy) for dx, dy in ((1, 1), (-1, 2), (-2, 1), (-1, -1), (1, -2), (2, -1))]

    def drawn(self, corner: Cell) -> tuple[float, float]:
        x, y = corner
        return x / 3 + y / 6, y * sqrt(3) / 6


class TriangleTurn(NamedTuple):
    """Turns a triangle's centre, which is written in thirds of a side along axes at 60°."""

    turn: Turn

    def __call__(self, cell: Cell) -> Cell:
        x, y = cell
        down = 3 * y + (1 if (x + y) % 2 else 2)
        along, down = self.turn(((3 * x - down) // 2, down))
        return (2 * along + down) // 3, down // 3


class Triangular(Lattice):
    """A triangle points up when x + y is even."""

    name = "triangular"
    rotations, reflections = tuple(map(TriangleTurn, SIXTH_TURNS)), tuple(map(TriangleTurn, SIX_MIRRORS))

    def cell_corners(self, cell: Cell) -> Sequence[Cell]:
        """In half sides across, and rows down."""
        x, y = cell
        tip, base = (y + 1, y) if self.direction(cell) else (y, y + 1)
        return (x + 1, tip), (x + 2, base), (x, base)

    def drawn(self, corner: Cell) -> tuple[float, float]:
        return corner[0] / 2, corner[1] * sqrt(3) / 2

    def direction(self, cell: Cell) -> int:
        return sum(cell) % 2


class CubeTurn(NamedTuple):
    """Coordinate n of the image is `signs[n]` times coordinate `axes[n]`."""

    axes: tuple[int, ...]
    signs: tuple[int, ...]

    def __call__(self, cell: Cell) -> Cell:
        (first, second, third), (x, y, z) = self
        return x * cell[first], y * cell[second], z * cell[third]

    @property
    def is_rotation(self) -> bool:
        is_cyclic = self.axes[1] == (self.axes[0] + 1) % 3
        return prod(self.signs) == (1 if is_cyclic else -1)


CUBE_TURNS = [CubeTurn(*turn) for turn in product(permutations(range(3)), product((1, -1), repeat=3))]


class Cubic(Lattice):
    name = "cubic"
    dimensions = 3
    rotations = tuple(turn for turn in CUBE_TURNS if turn.is_rotation)
    reflections = tuple(turn for turn in CUBE_TURNS if not turn.is_rotation)

    def cell_corners(self, cell: Cell) -> Sequence[Cell]:
        return list(product(*((at, at + 1) for at in cell)))


SQUARE, HEXAGONAL, TRIANGULAR, CUBIC = Square(), Hexagonal(), Triangular(), Cubic()
LATTICES: dict[str, Lattice] = {lattice.name: lattice for lattice in (SQUARE, HEXAGONAL, TRIANGULAR, CUBIC)}
