"""Where a board's cells lie on flat paper. The layers of a solid lie side by side, as squares."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from gridproof.encodings.grid import Cell, Shape
from gridproof.encodings.lattice import CUBIC, SQUARE, Lattice
from gridproof.reports.pictures import palette
from gridproof.reports.pictures.scene import Label, Point, centre

ROW_OF_LAYERS = 20  # cells, unless the layers would then be taller than wide


@dataclass(frozen=True)
class Plan:
    lattice: Lattice = SQUARE
    size: tuple[int, ...] = ()

    @property
    def flat(self) -> Lattice:
        return SQUARE if self.lattice is CUBIC else self.lattice

    @cached_property
    def origins(self) -> list[Cell]:
        """Where the first cell of each layer lies."""
        if self.lattice is not CUBIC:
            return []
        across, down, layers = self.size[0] + 1, self.size[1] + 2, self.size[2]
        most = max(ROW_OF_LAYERS // across, math.ceil(math.sqrt(layers * down / across)))
        columns = math.ceil(layers / math.ceil(layers / most))
        return [(z % columns * across, z // columns * down) for z in range(layers)]

    def laid(self, cells: Iterable[Cell]) -> Shape:
        """As cells of the flat lattice. A cube outside the box has no layer to lie in."""
        if self.lattice is not CUBIC:
            return frozenset(cells)
        width, height, depth = self.size
        inside = ((x, y, z) for x, y, z in cells if 0 <= x < width and 0 <= y < height and 0 <= z < depth)
        return frozenset((x + self.origins[z][0], y + self.origins[z][1]) for x, y, z in inside)

    def centre(self, cell: Cell) -> Point:
        (on_paper,) = self.laid([cell])
        return centre(on_paper, self.flat)

    def box(self) -> Shape:
        return frozenset(product(*map(range, self.size)))

    def layer_names(self) -> list[Label]:
        width, height = self.size[:2]
        size = min(max(0.45, width / 14), (width + 0.9) / 3.8, 0.8)
        return [
            Label((x + width / 2, y + height + 0.55), f"z = {z}", size, palette.MUTED)
            for z, (x, y) in enumerate(self.origins)
        ]
