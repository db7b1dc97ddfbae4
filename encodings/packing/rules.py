"""The rules of a packing: one stock of pieces, on a board of some lattice, with conditions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import ClassVar

from gridproof.encodings import grid
from gridproof.encodings.grid import Cell, Shape, bounding_box
from gridproof.encodings.lattice import SQUARE, Lattice, Motion
from gridproof.encodings.packing.conditions import LINE_AXES, Condition, Count, flattened
from gridproof.encodings.packing.objectives import OBJECTIVES, SCORE, TERMS, R
from gridproof.encodings.packing.placements import Placement
from gridproof.encodings.packing.room import Room
from gridproof.encodings.packing.stock import ONE_COPY, Piece, PieceKey, PieceSet
from gridproof.encodings.puzzle import Criterion

CONTACTS = ("none", "corners", "any")
TURNS = ("free", "rotate", "fixed")
CONNECTEDNESS = ("any", "connected")
# The motion that takes a layout to itself. `central` also exchanges the two sets.
SYMMETRIES = {
    "none": grid.IDENTITY,
    "central": grid.HALF_TURN,
    "left-right": grid.LEFT_RIGHT,
    "top-bottom": grid.TOP_BOTTOM,
    "diagonal": grid.DIAGONAL,
    "half-turn": grid.HALF_TURN,
    "quarter-turn": grid.QUARTER_TURN,
}


@dataclass(frozen=True)
class PackingRules:
    """The fields are the config's keys, with `size` for the size of the board's picture.

    `cover`, `keep_empty` and the counts are here to be described and drawn. Engines read `conditions`.
    """

    kind: ClassVar[str] = "packing"
    objective: str
    size: tuple[int, ...]
    board: Shape
    piece_sets: tuple[PieceSet, ...]
    lattice: Lattice = SQUARE
    contact: str = "none"
    turns: str = "free"
    merge_reflections: bool = False
    given: tuple[Placement, ...] = ()
    cover: Shape = frozenset()
    keep_empty: Shape = frozenset()
    row_counts: tuple[int | None, ...] = ()
    column_counts: tuple[int | None, ...] = ()
    require: tuple[Condition, ...] = ()
    empty: str = "any"
    covered: str = "any"
    blocks: str | Mapping[str, Shape] | None = None  # `rest`, or the shapes that must fit nowhere
    symmetry: str = "none"
    same_orientation: bool = False
    r_at_most: int | None = None
    r_at_least: int | None = None
    distances: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    score: Mapping[str, int] = field(default_factory=dict)
    points: Mapping[Cell, int] = field(default_factory=dict)
    piece_points: Mapping[str, int] = field(default_factory=dict)

    @property
    def width(self) -> int:
        return self.size[0]

    @property
    def height(self) -> int:
        return self.size[1]

    @property
    def criterion(self) -> Criterion:
        """A score that is just r is measured as r, so that the methods made for r apply to it."""
        criterion = OBJECTIVES[self.objective]
        return criterion._replace(measure=R) if self.score == {R: 1} else criterion

    @property
    def weights(self) -> Mapping[str, int]:
        """The weight of each term of the value. Empty if the value is no sum of terms, or there is none."""
        measure = self.criterion.measure
        if measure == SCORE:
            return {term: weight for term, weight in self.score.items() if weight}
        return {measure: 1} if measure in TERMS else {}

    # The stock

    @property
    def sets(self) -> int:
        return len(self.piece_sets)

    @cached_property
    def stock(self) -> dict[PieceKey, Piece]:
        """Every piece of every set, in the order of the keys."""
        stock = {}
        for set_index, (pieces, copies) in enumerate(self.piece_sets):
            for name, shape in pieces.items():
                least, most = copies.get(name, ONE_COPY)
                least = 0 if self.criterion.leaves_pieces_out else least
                stock[name, set_index] = Piece(name, set_index, shape, least, most)
        return dict(sorted(stock.items()))

    @property
    def has_like_sets(self) -> bool:
        return all(one_set == self.piece_sets[0] for one_set in self.piece_sets)

    @property
    def shapes(self) -> Mapping[str, Shape]:
        """The first set's pieces by name: those of every set, if the sets are alike."""
        return self.piece_sets[0].pieces

    @cached_property
    def has_twins(self) -> bool:
        are_single = not (self.piece_sets[0].copies or self.criterion.leaves_pieces_out)
        return self.sets == 2 and self.has_like_sets and are_single

    def distance_range(self, name: str) -> tuple[int, int]:
        """The least and the most that the distance of these twins is allowed to be."""
        farthest = max(0, self.width + self.height - 3)
        least, most = self.distances.get(name, (0, farthest))
        return least, min(most, farthest)

    # The conditions

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        """All that `require` and the keys that are short for it demand."""
        cells = [
            Count(frozenset([cell]), covered, covered)
            for covered, marked in enumerate((self.keep_empty, self.cover))
            for cell in sorted(marked)
        ]
        lines = [
            Count(self.line(kind, number), covered, covered, line=(kind, number))
            for kind, counts in (("row", self.row_counts), ("column", self.column_counts))
            for number, covered in enumerate(counts)
            if covered is not None
        ]
        return (*cells, *lines, *flattened(self.require))

    @cached_property
    def usable(self) -> Shape:
        """The cells that a piece may cover."""
        return self.board.difference(*(count.cells for count in self.plain_counts if count.most == 0))

    @cached_property
    def must_cover(self) -> Shape:
        """The cells that a condition says are covered, and all if the pieces leave none over."""
        is_tight = sum(len(piece.shape) * piece.least for piece in self.stock.values()) == len(self.usable)
        full = (count.cells for count in self.plain_counts if count.least == len(count.cells))
        return (self.usable if is_tight else frozenset()).union(*full)

    @cached_property
    def plain_counts(self) -> list[Count]:
        """The conditions that count covered cells, whatever covers them."""
        return [one for one in self.conditions if isinstance(one, Count) and one.counts_every_piece]

    @cached_property
    def open_conditions(self) -> tuple[Condition, ...]:
        """Those that a layout may still break if it keeps to `usable` and covers `must_cover`."""
        settled = {
            count
            for count in self.plain_counts
            if count.least <= len(count.cells & self.usable & self.must_cover)
            and len(count.cells & self.usable) <= count.most
        }
        return tuple(condition for condition in self.conditions if condition not in settled)

    def line(self, kind: str, number: int) -> Shape:
        """The board's cells in one row or column."""
        axes = [[number] if axis == LINE_AXES[kind] else range(side) for axis, side in enumerate(self.size)]
        return self.board.intersection(product(*axes))

    # Where pieces can go

    @property
    def motions(self) -> Sequence[Motion]:
        """Those that `turns` allows a piece."""
        lattice = self.lattice
        return {"free": lattice.motions, "rotate": lattice.rotations, "fixed": lattice.rotations[:1]}[
            self.turns
        ]

    def orientations(self, name: str, set_index: int = 0) -> tuple[Shape, ...]:
        return self.lattice.orientations(self.stock[name, set_index].shape, self.motions)

    def places(self, name: str, set_index: int = 0) -> Iterator[Shape]:
        """Everywhere the piece fits on the usable cells, in a fixed order."""
        for shape in self.orientations(name, set_index):
            yield from self._usable_room.places(shape)

    def count_places(self, name: str, set_index: int = 0) -> int:
        """Far faster than listing them."""
        return sum(map(self._usable_room.count, self.orientations(name, set_index)))

    @cached_property
    def blocked_shapes(self) -> frozenset[Shape]:
        """Every orientation of the shapes that `blocks` names."""
        shapes = self.blocks.values() if isinstance(self.blocks, Mapping) else ()
        return frozenset(one for shape in shapes for one in self.lattice.orientations(shape, self.motions))

    def blocked_places(self) -> Iterator[tuple[PieceKey | None, Shape]]:
        """Where no further piece may fit, with its key if it is one of the stock."""
        whole_board = self.room(self.board)
        for shape in sorted(self.blocked_shapes, key=sorted):
            yield from ((None, cells) for cells in whole_board.places(shape))
        if self.blocks == "rest":
            room = self.room(self.board - self.keep_empty)
            for key in (key for key, piece in self.stock.items() if piece.most):
                yield from ((key, cells) for shape in self.orientations(*key) for cells in room.places(shape))

    def room(self, cells: Shape) -> Room:
        return Room(self.lattice, cells, self.size)

    def claimed(self, cells: Iterable[Cell]) -> Shape:
        """The corners or the sides that a piece here keeps from the others of its set, going by `contact`."""
        if self.contact == "any":
            return frozenset()
        return self.lattice.corners(cells) if self.contact == "none" else self.lattice.sides(cells)

    def orbit(self, placement: Placement) -> list[Placement]:
        """The placement, and those that `symmetry` puts on the board with it. They may not fit."""
        orbit = [placement]
        while self.symmetry != "none":
            name, set_index, cells = orbit[-1]
            set_index = 1 - set_index if self.symmetry == "central" else set_index
            image = Placement(name, set_index, self._turned(SYMMETRIES[self.symmetry], cells))
            if image == placement:
                break
            orbit.append(image)
        return orbit

    def half_turn(self, cells: Iterable[Cell]) -> Shape:
        return self._turned(grid.HALF_TURN, cells)

    def _turned(self, turn: Motion, cells: Iterable[Cell]) -> Shape:
        """About the centre of the board's bounding box, which is whole in doubled coordinates."""
        across, down = self._doubled_centre
        offsets = (turn((2 * x - across, 2 * y - down)) for x, y in cells)
        return frozenset([((across + dx) // 2, (down + dy) // 2) for dx, dy in offsets])

    @cached_property
    def _doubled_centre(self) -> Cell:
        left, top, right, bottom = bounding_box(self.board)
        return left + right, top + bottom

    @cached_property
    def _usable_room(self) -> Room:
        return self.room(self.usable)
