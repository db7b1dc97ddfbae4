"""The symmetries of a whole packing instance."""

from collections.abc import Mapping
from dataclasses import dataclass

from gridproof.encodings.grid import ALL_TURNS, Cell, Turn, normalised, turned_in_place
from gridproof.encodings.packing.puzzle import Packing
from gridproof.encodings.packing.rules import Placement


@dataclass(frozen=True)
class Symmetry:
    """A map of the board onto itself, and whether the two sets change places."""

    image: Mapping[Cell, Cell]
    swaps_sets: bool

    def __call__(self, piece: Placement) -> Placement:
        cells = frozenset(self.image[cell] for cell in piece.cells)
        return Placement(piece.name, piece.colour ^ self.swaps_sets, cells)


def symmetries(puzzle: Packing) -> list[Symmetry]:
    """The group that keeps the board, the allowed orientations and the given pieces; the identity first."""
    group = []
    for turn in ALL_TURNS:
        image = turned_in_place(puzzle.board, turn)
        if set(image.values()) != puzzle.board or not _keeps_orientations(puzzle, turn):
            continue
        for swaps_sets in (False, True)[: puzzle.sets]:
            symmetry = Symmetry(image, swaps_sets)
            if set(map(symmetry, puzzle.given)) == set(puzzle.given):
                group.append(symmetry)
    return group


def _keeps_orientations(puzzle: Packing, turn: Turn) -> bool:
    for letter in puzzle.pieces:
        allowed = puzzle.orientations(letter)
        if any(normalised(turn(cell) for cell in shape) not in allowed for shape in allowed):
            return False
    return True
