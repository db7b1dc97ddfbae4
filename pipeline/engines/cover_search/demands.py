"""A puzzle's conditions, sorted by how the search meets them. Importing this does not load NumPy."""

from collections import defaultdict

from gridproof.encodings.grid import Cell
from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.packing.conditions import AllOf, AnyOf, Condition, Count, Not, Placed
from gridproof.encodings.packing.stock import PieceKey


class Demands:
    """Most conditions only strike out places. `counts` are tallied in a position's notes."""

    def __init__(self, puzzle: Packing) -> None:
        self._puzzle = puzzle
        self.placed = dict.fromkeys(puzzle.given)
        self.not_placed: set[Placement] = set()
        self.barred = defaultdict[PieceKey, set[Cell]](set)
        self.must_cover: set[Cell] = set()
        empty = (count.cells for count in puzzle.plain_counts if count.most == 0)
        self.usable = puzzle.board.difference(*empty)
        self.counts: list[Count] = []
        self.is_contradictory = False
        self.has_choices = False  # some condition can hold in several ways, which the search cannot follow
        for condition in puzzle.conditions:
            self._demand(condition, is_true=True)
        self.must_cover.update(*(piece.cells for piece in self.placed))
        if not self.must_cover <= self.usable or not all(map(self._can_lie, self.placed)):
            self.is_contradictory = True
        covered = [cell for piece in self.placed for cell in piece.cells]
        if len(set(covered)) < len(covered):
            self.is_contradictory = True

    def _demand(self, condition: Condition, *, is_true: bool) -> None:
        match condition:
            case Not(part):
                self._demand(part, is_true=not is_true)
            case AllOf(parts) | AnyOf(parts) if len(parts) == 1 or isinstance(condition, AllOf) == is_true:
                for part in parts:
                    self._demand(part, is_true=is_true)
            case Placed(placement) if is_true:
                self.placed[placement] = None
            case Placed(placement):
                self.not_placed.add(placement)
            case Count(_, least, most) if is_true:
                self._count(condition, least, most)
            case Count(cells, 0, most):
                self._count(condition, most + 1, len(cells))
            case Count(cells, least, most) if most >= len(cells):
                self._count(condition, 0, least - 1)
            case _:
                self.has_choices = True

    def _count(self, count: Count, least: int, most: int) -> None:
        cells = count.cells & self.usable
        most = min(most, len(cells))
        if least > most:
            self.is_contradictory = True
        elif 0 < least < len(cells) or 0 < most < len(cells):
            self.counts.append(Count(cells, least, most, count.name, count.set_index))
        elif most == 0:
            for key in filter(count.counts, self._puzzle.stock):
                self.barred[key] |= cells
        elif least == len(cells):
            self.must_cover |= cells
            for key in self._puzzle.stock:
                self.barred[key] |= set() if count.counts(key) else cells

    def _can_lie(self, piece: Placement) -> bool:
        puzzle = self._puzzle
        has_shape = puzzle.lattice.normalised(piece.cells) in puzzle.orientations(*piece.key)
        return has_shape and piece not in self.not_placed and piece.cells.isdisjoint(self.barred[piece.key])
