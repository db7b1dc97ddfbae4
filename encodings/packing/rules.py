"""Packing one or two sets of pieces on a board: the question and its geometry."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from gridproof.encodings.grid import (
    ALL_TURNS,
    IDENTITY,
    ROTATIONS,
    Cell,
    Shape,
    bounding_box,
    orientations,
    rows_of,
    shifted,
)
from gridproof.encodings.packing.objectives import OBJECTIVES
from gridproof.encodings.puzzle import Answer, Criterion

CONTACTS = ("none", "corners", "any")
SYMMETRIES = ("none", "central")
TURNS = {"free": ALL_TURNS, "rotate": ROTATIONS, "fixed": (IDENTITY,)}


class Placement(NamedTuple):
    """A piece on the board. `colour` is its set: 0 is written in upper case, 1 in lower case."""

    name: str
    colour: int
    cells: Shape


@dataclass(frozen=True)
class Rules:
    """`width` and `height` are the size of a layout picture; `board` is the cells that may be covered."""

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

    @property
    def criterion(self) -> Criterion:
        return OBJECTIVES[self.objective]

    @property
    def has_twins(self) -> bool:
        return self.sets == 2 and not self.criterion.leaves_pieces_out

    def orientations(self, letter: str) -> tuple[Shape, ...]:
        return orientations(self.pieces[letter], TURNS[self.turns])

    def places(self, letter: str) -> Iterator[Shape]:
        """Everywhere the piece fits on the empty board, in a fixed order."""
        anchors = sorted(self.board)
        for shape in self.orientations(letter):
            first_x, first_y = min(shape)
            for x, y in anchors:
                cells = shifted(shape, x - first_x, y - first_y)
                if cells <= self.board:
                    yield cells

    def half_turn(self, cells: Iterable[Cell]) -> Shape:
        """The image under a half turn of the board's bounding box."""
        left, top, right, bottom = bounding_box(self.board)
        return frozenset((left + right - x, top + bottom - y) for x, y in cells)

    def distance_range(self, letter: str) -> tuple[int, int]:
        """The least and the most that this pair's distance is allowed to be."""
        farthest = max(0, self.width + self.height - 3)
        least, most = self.distances.get(letter, (0, farthest))
        return least, min(most, farthest)

    def answer_of(self, placements: Iterable[Placement]) -> Answer:
        marks = {
            cell: letter.lower() if colour else letter
            for letter, colour, cells in placements
            for cell in cells
        }
        return {"layout": rows_of(marks, self.width, self.height)}

    def placements_in(self, answer: Mapping[str, Any]) -> tuple[Placement, ...]:
        return placements_of(answer["layout"])

    def canonical(self, answer: Mapping[str, Any]) -> Answer:
        return self.answer_of(self.placements_in(answer))

    def describe(self) -> dict[str, Any]:
        question: dict[str, Any] = {
            "puzzle": self.kind,
            "objective": self.objective,
            "board": rows_of(dict.fromkeys(self.board, "X"), self.width, self.height),
            "pieces": {name: rows_of(dict.fromkeys(self.pieces[name], "X")) for name in sorted(self.pieces)},
            "sets": self.sets,
            "contact": self.contact,
            "turns": self.turns,
        }
        optional = {
            "symmetry": self.symmetry if self.symmetry != "none" else None,
            "same_orientation": self.same_orientation or None,
            "r_at_most": self.r_at_most,
            "r_at_least": self.r_at_least,
            "distances": {name: list(limits) for name, limits in sorted(self.distances.items())} or None,
            "given": self.answer_of(self.given)["layout"] if self.given else None,
        }
        return question | {key: value for key, value in optional.items() if value is not None}

    def identity(self, answer: Answer) -> str:
        return "/".join(answer["layout"])


def placements_of(layout: Sequence[str]) -> tuple[Placement, ...]:
    """The pieces of a clean layout picture, sorted by letter and set."""
    cells_by_mark: dict[str, set[Cell]] = {}
    for y, row in enumerate(layout):
        for x, mark in enumerate(row):
            if mark != ".":
                cells_by_mark.setdefault(mark, set()).add((x, y))
    pieces = (Placement(m.upper(), int(m.islower()), frozenset(cells)) for m, cells in cells_by_mark.items())
    return tuple(sorted(pieces, key=lambda piece: (piece.name, piece.colour)))


def twin_distance(one: Iterable[Cell], other: Shape) -> int:
    """The smallest Manhattan distance between a cell of each, minus 1."""
    return min(abs(x - u) + abs(y - v) for x, y in one for u, v in other) - 1
