"""Packing sets of pieces on a board: the question and its geometry."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import ClassVar, NamedTuple

from gridproof.encodings.grid import (
    ALL_TURNS,
    IDENTITY,
    ROTATIONS,
    Cell,
    Shape,
    bounding_box,
    orientations,
    regions,
)
from gridproof.encodings.packing.objectives import OBJECTIVES, SCORE, TERMS, R
from gridproof.encodings.packing.placements import LETTERS, Placement
from gridproof.encodings.packing.room import Room
from gridproof.encodings.packing.stock import ONE_COPY, Copies, Piece, PieceSet
from gridproof.encodings.puzzle import Criterion

CONTACTS = ("none", "corners", "any")
EMPTIES = ("any", "connected")
SYMMETRIES = ("none", "central")
TURNS = {"free": ALL_TURNS, "rotate": ROTATIONS, "fixed": (IDENTITY,)}


class Line(NamedTuple):
    """A row or a column with a clue: exactly `covered` of its `cells` are covered."""

    name: str
    cells: Shape
    covered: int


@dataclass(frozen=True)
class Rules:
    """Each field is a config key, but for three.

    `width` and `height` are the size of the board's picture. Where the sets differ, `unlike_sets` has each
    one's pieces, and `pieces` and `copies` are empty. `stock` lists the pieces in either case.
    """

    kind: ClassVar[str] = "packing"
    objective: str
    width: int
    height: int
    board: Shape
    pieces: Mapping[str, Shape]
    sets: int = 2
    contact: str = "none"
    turns: str = "free"
    symmetry: str = "none"
    same_orientation: bool = False
    r_at_most: int | None = None
    r_at_least: int | None = None
    distances: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    given: tuple[Placement, ...] = ()
    copies: Mapping[str, Copies] = field(default_factory=dict)
    unlike_sets: tuple[PieceSet, ...] = ()
    merge_reflections: bool = False
    cover: Shape = frozenset()
    keep_empty: Shape = frozenset()
    empty: str = "any"
    row_counts: tuple[int | None, ...] = ()
    column_counts: tuple[int | None, ...] = ()
    score: Mapping[str, int] = field(default_factory=dict)
    points: Mapping[Cell, int] = field(default_factory=dict)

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

    @property
    def piece_sets(self) -> tuple[PieceSet, ...]:
        return self.unlike_sets or (PieceSet(self.pieces, self.copies),) * self.sets

    @cached_property
    def stock(self) -> dict[tuple[str, int], Piece]:
        """Every piece of every set, by name and colour, in that order."""
        stock = {}
        for colour, (pieces, copies) in enumerate(self.piece_sets):
            for name, shape in pieces.items():
                least, most = copies.get(name, ONE_COPY)
                least = 0 if self.criterion.leaves_pieces_out else least
                stock[name, colour] = Piece(name, colour, shape, least, most)
        return dict(sorted(stock.items()))

    @property
    def has_twins(self) -> bool:
        return self.sets == 2 and not (self.unlike_sets or self.copies or self.criterion.leaves_pieces_out)

    @property
    def has_clues(self) -> bool:
        return bool(self.cover or self.keep_empty or self.lines) or self.empty != "any"

    @cached_property
    def has_plain_sets(self) -> bool:
        """One or two like sets of single, joined, lettered pieces, with no clue and no score but r."""
        if self.sets > 2 or self.unlike_sets or self.copies or self.merge_reflections or self.has_clues:
            return False
        are_joined = all(len(regions(shape)) == 1 for shape in self.pieces.values())
        return are_joined and LETTERS.issuperset(self.pieces) and self.criterion.measure != SCORE

    @cached_property
    def usable(self) -> Shape:
        """The cells that a piece may cover."""
        return self.board - self.keep_empty

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        """The rows, and then the columns, that have a count."""
        rows = [
            Line(f"row y = {y}", self.board.intersection((x, y) for x in range(self.width)), count)
            for y, count in enumerate(self.row_counts)
            if count is not None
        ]
        columns = [
            Line(f"column x = {x}", self.board.intersection((x, y) for y in range(self.height)), count)
            for x, count in enumerate(self.column_counts)
            if count is not None
        ]
        return (*rows, *columns)

    def orientations(self, name: str, colour: int = 0) -> tuple[Shape, ...]:
        return _orientations(self.stock[name, colour].shape, self.turns)

    def places(self, name: str, colour: int = 0) -> Iterator[Shape]:
        """Everywhere the piece fits on the usable cells, in a fixed order."""
        for shape in self.orientations(name, colour):
            yield from self._room.places(shape)

    def count_places(self, name: str, colour: int = 0) -> int:
        """Far faster than listing them."""
        return sum(map(self._room.count, self.orientations(name, colour)))

    def half_turn(self, cells: Iterable[Cell]) -> Shape:
        """The image under a half turn of the board's bounding box."""
        left, top, right, bottom = self._box
        return frozenset((left + right - x, top + bottom - y) for x, y in cells)

    def distance_range(self, name: str) -> tuple[int, int]:
        """The least and the most that this pair's distance is allowed to be."""
        farthest = max(0, self.width + self.height - 3)
        least, most = self.distances.get(name, (0, farthest))
        return least, min(most, farthest)

    @cached_property
    def _room(self) -> Room:
        return Room(self.usable, self.height)

    @cached_property
    def _box(self) -> tuple[int, int, int, int]:
        return bounding_box(self.board)


@lru_cache(maxsize=4096)
def _orientations(shape: Shape, turns: str) -> tuple[Shape, ...]:
    return orientations(shape, TURNS[turns])
