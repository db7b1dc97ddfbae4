"""Which moves to try first: those that gain the most, and of those the hardest to fit."""

import math
from collections import Counter
from functools import lru_cache

from gridproof.encodings.grid import Shape
from gridproof.encodings.lattice import Lattice
from gridproof.pipeline.engines.cover_search.moves import Move, MoveList
from gridproof.pipeline.engines.cover_search.scoring import Scoring


def in_trial_order(listing: MoveList, scoring: Scoring) -> list[Move]:
    """The walk tries the last move first. Folded moves stay in the order of their cells."""

    def promise(move: Move) -> tuple[int, float, float]:
        cell = move.starts if listing.is_folded else 0
        return (
            cell,
            scoring.gain(move) / move.cells.bit_count(),
            hardness(listing, move) if move.pieces else -math.inf,
        )

    return sorted(listing.moves, key=promise)


def hardness(listing: MoveList, move: Move) -> float:
    puzzle = listing.puzzle
    return sum(_hardness(puzzle.lattice, puzzle.orientations(*piece.kind)) for piece in move.pieces)


@lru_cache(maxsize=4096)
def _hardness(lattice: Lattice, orientations: tuple[Shape, ...]) -> float:
    """A piece is hard to fit if its outline is long and has many corners, and if it has few orientations."""
    shape = orientations[0]
    meeting = Counter(corner for cell in shape for corner in lattice.cell_corners(cell))
    corners = sum(cells % 2 for cells in meeting.values())
    return lattice.perimeter(shape) / 2 + corners / 4 - math.log(len(orientations))
