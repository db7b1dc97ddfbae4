"""A packing's conditions, parted into those that a picture can say and those that need words."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property

from gridproof.encodings.grid import Cell, Shape
from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.packing.conditions import Condition, Count, Placed

LONGEST_NAME_IN_A_CIRCLE = 2


@dataclass
class Clues:
    """A spot on the board has room for one clue. A second one for the same spot is among the `others`."""

    puzzle: Packing
    pieces: list[Placement] = field(default_factory=list)  # given, or required to lie just so
    cells: dict[Cell, Count] = field(default_factory=dict)
    corners: dict[Cell, Count] = field(default_factory=dict)  # of the cells that meet there
    rings: dict[Cell, Count] = field(default_factory=dict)  # of the cells round this one
    lines: dict[tuple[tuple[str, int], int | None], Count] = field(default_factory=dict)  # by line and set
    regions: dict[Cell, Count] = field(default_factory=dict)  # under each of its cells
    others: list[Condition] = field(default_factory=list)

    def __post_init__(self) -> None:
        puzzle = self.puzzle
        self.pieces += puzzle.given
        # With `cover: all` one sentence says more than a circle in every cell.
        unmarked = puzzle.cover if self.is_all_covered else frozenset()
        said = {Count(frozenset([cell]), 1, 1) for cell in unmarked} | set(map(Placed, puzzle.given))
        for condition in dict.fromkeys(map(self._plainest, puzzle.conditions)):
            if condition not in said and not self._takes(condition):
                self.others.append(condition)

    @property
    def is_all_covered(self) -> bool:
        return bool(self.puzzle.cover) and self.puzzle.cover == self.puzzle.board - self.puzzle.keep_empty

    @property
    def numbers(self) -> list[Count]:
        return [*self.corners.values(), *self.rings.values(), *self.lines.values(), *self.regions.values()]

    @cached_property
    def kinds(self) -> list[str]:
        """The kinds of sign on the board, by their names in the language files."""
        signs = {_sign_of(count) for count in self.cells.values()}
        lines = {kind for (kind, _), _ in self.lines}
        counts = {
            "row": "row" in lines,
            "column": "column" in lines,
            "corner": self.corners,
            "ring": self.rings,
            "region": self.regions,
            "set": any(count.set_index is not None for count in self.numbers),
        }
        return [*sorted(signs), *(f"{kind}_counts" for kind, is_used in counts.items() if is_used)]

    def _plainest(self, condition: Condition) -> Condition:
        if isinstance(condition, Count) and condition.set_index == 0 and self.puzzle.sets == 1:
            return replace(condition, set_index=None)
        return condition

    def _takes(self, condition: Condition) -> bool:
        if isinstance(condition, Placed):
            if is_clear := all(condition.placement.cells.isdisjoint(piece.cells) for piece in self.pieces):
                self.pieces.append(condition.placement)
            return is_clear
        if not isinstance(condition, Count):
            return False
        if len(condition.cells) == 1 and not condition.line:
            return self._takes_cell(condition)
        return condition.name is None and self._takes_number(condition)

    def _takes_cell(self, count: Count) -> bool:
        (cell,) = count.cells
        is_named_briefly = len(count.name or "") <= LONGEST_NAME_IN_A_CIRCLE
        has_sign = (count.least == 1 and is_named_briefly) or (count.most == 0 and count.name is None)
        if self.puzzle.blocks == "rest" and _sign_of(count) == "keep_empty":
            has_sign = has_sign and cell in self.puzzle.keep_empty  # only these keep a spare piece out
        return has_sign and self.cells.setdefault(cell, count) is count

    def _takes_number(self, count: Count) -> bool:
        if count.line:
            return self.lines.setdefault((count.line, count.set_index), count) is count
        if corner := self._corners.get(count.cells):
            return self.corners.setdefault(corner, count) is count
        if cell := self._rings.get(count.cells):
            return self.rings.setdefault(cell, count) is count
        is_clear = count.cells != self.puzzle.board and self.regions.keys().isdisjoint(count.cells)
        is_flat = is_clear and len({cell[2:] for cell in count.cells}) == 1
        if is_region := is_flat and len(self.puzzle.lattice.regions(count.cells)) == 1:
            self.regions.update(dict.fromkeys(count.cells, count))
        return is_region

    @cached_property
    def _corners(self) -> dict[Shape, Cell]:
        """Each corner of a flat board by the cells that meet there. Two cells would not tell which."""
        meeting = defaultdict(set)
        for cell in self._flat_board:
            for corner in self.puzzle.lattice.cell_corners(cell):
                meeting[corner].add(cell)
        return {frozenset(cells): corner for corner, cells in meeting.items() if len(cells) > 2}

    @cached_property
    def _rings(self) -> dict[Shape, Cell]:
        board, around = self._flat_board, self.puzzle.lattice.around
        return {ring: cell for cell in sorted(board) if len(ring := board.intersection(around(cell))) > 2}

    @property
    def _flat_board(self) -> Shape:
        return self.puzzle.board if self.puzzle.lattice.dimensions == 2 else frozenset()


def _sign_of(count: Count) -> str:
    """For a count of one cell."""
    if count.name is not None:
        return "piece_cover"
    if count.set_index is not None:
        return "set_cover" if count.least else "set_avoid"
    return "cover" if count.least else "keep_empty"
