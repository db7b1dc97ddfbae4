"""The layouts that differ from one layout only in a zone, as a model."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from operator import add

from gridproof.encodings.grid import Cell, Shape
from gridproof.encodings.model.constraints import FALSE
from gridproof.encodings.model.encoding import Query
from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.packing.model import PackingEncoding
from gridproof.encodings.packing.stock import PieceKey
from gridproof.pipeline.engines.neighbourhoods import tuning
from gridproof.pipeline.engines.neighbourhoods.zones import Layout
from gridproof.pipeline.puzzles import encode

Group = tuple[Placement, ...]


class Neighbourhood:
    """The pieces that meet the zone are freed, and may go anywhere in or near it. The others are held.

    With `may_shift`, held pieces that touch form groups, and each entry of `choices` lists the positions of
    one group. That is how a whole side of a fence moves outwards.
    """

    def __init__(self, puzzle: Packing, layout: Layout, zone: Shape, *, may_shift: bool = False) -> None:
        self.puzzle = puzzle
        freed = {image for piece in layout if piece.cells & zone for image in puzzle.orbit(piece)}
        given = dict.fromkeys(image for piece in puzzle.given for image in puzzle.orbit(piece))
        held = [piece for piece in layout if piece not in freed and piece not in given]
        groups = self._groups(held) if may_shift else []
        self.choices = [positions for group in groups if len(positions := list(self._shifts(group))) > 1]
        shifting = {piece for positions in self.choices for piece in positions[0]}
        self.held = (*given, *(piece for piece in held if piece not in shifting))
        cells = zone.union(*(piece.cells for piece in freed))
        self.room = puzzle.room(
            self._with_margin(cells, min(tuning.MARGIN, len(zone) // tuning.CELLS_A_STEP))
        )

    def encode(self, query: Query, memory_mb: int, *, is_linear: bool) -> PackingEncoding:
        narrower = replace(self.puzzle, given=self.held)
        encoding = encode(narrower, replace(query, places=self._places()), memory_mb, is_linear=is_linear)
        assert isinstance(encoding, PackingEncoding)
        model = encoding.model
        for positions in self.choices:
            is_at = model.variables("shift", "a group of pieces lies here", positions)
            model.clause(*is_at.values())
            model.at_most_one(is_at.values())
            for position, is_here in is_at.items():
                for piece in position:
                    model.clause(-is_here, encoding.places[piece.key].get(piece.cells, FALSE))
        return encoding

    def _places(self) -> dict[PieceKey, list[Shape]]:
        shifted = [piece for positions in self.choices for position in positions for piece in position]
        settled = [*self.held, *(piece for positions in self.choices for piece in positions[0])]
        spare = {key: piece.most for key, piece in self.puzzle.stock.items()}
        for piece in settled:
            spare[piece.key] -= 1
        loose = [
            Placement(*key, cells)
            for key in spare
            if spare[key] > 0
            for shape in self.puzzle.orientations(*key)
            for cells in self.room.places(shape)
        ]
        places = defaultdict[PieceKey, dict[Shape, None]](dict)
        for piece in (*loose, *shifted):
            for image in self.puzzle.orbit(piece):
                if image.cells <= self.puzzle.usable:
                    places[image.key][image.cells] = None
        return {key: list(shapes) for key, shapes in places.items()}

    def _with_margin(self, cells: Shape, steps: int) -> Shape:
        open_cells = self.puzzle.usable.difference(*(piece.cells for piece in self.held))
        for _ in range(steps):
            cells = self._halo(cells & open_cells)
        return cells & open_cells

    def _halo(self, cells: Shape) -> Shape:
        return cells.union(*map(self.puzzle.lattice.around, cells))

    def _groups(self, pieces: Iterable[Placement]) -> list[Group]:
        groups: list[Group] = []
        for piece in pieces:
            halo = self._halo(piece.cells)
            touching = [group for group in groups if any(halo & member.cells for member in group)]
            groups = [group for group in groups if group not in touching]
            groups.append((piece, *(member for group in touching for member in group)))
        return sorted(groups, key=len, reverse=True)[: tuning.MOST_GROUPS]

    def _shifts(self, group: Group) -> Iterator[Group]:
        """Where the group fits on the board, beginning with where it is."""
        steps = sorted(range(-tuning.FARTHEST_SHIFT, tuning.FARTHEST_SHIFT + 1), key=abs)
        lattice = self.puzzle.lattice
        for offset in filter(lattice.allows_shift, product(steps, repeat=lattice.dimensions)):
            position = tuple(_moved(piece, offset) for piece in group)
            if all(piece.cells <= self.puzzle.usable for piece in position):
                yield position


def _moved(piece: Placement, offset: Cell) -> Placement:
    return piece._replace(cells=frozenset(tuple(map(add, cell, offset)) for cell in piece.cells))
