"""What moves gain, and the most that they still can. The kernels maximise, so a least score is negated."""

from collections import Counter
from functools import cached_property
from itertools import product

import numpy as np

from gridproof.encodings.grid import EDGE_STEPS, Shape
from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing.objectives import (
    COVERED,
    DISTANCE,
    PIECE_POINTS,
    PIECES,
    POINTS,
    SHARED_EDGES,
    TOUCHING,
    R,
)
from gridproof.pipeline.engines.cover_search.kernels.structs import PRICE_BITS, Words
from gridproof.pipeline.engines.cover_search.moves import Move, MoveList
from gridproof.pipeline.engines.cover_search.scan import as_flags, members
from gridproof.pipeline.engines.cover_search.traits import Kind

LARGEST_TRIED_TWIN = 16  # cells


class Scoring:
    def __init__(self, listing: MoveList) -> None:
        self.listing, self.puzzle, self.scan = listing, listing.puzzle, listing.scan
        self.weights = Counter(
            {term: self.puzzle.criterion.sense * w for term, w in self.puzzle.weights.items()}
        )
        self.points = np.zeros(self.scan.end + 1, np.int64)
        for cell in self.listing.demands.usable.intersection(self.puzzle.points):
            self.points[self.scan.number(cell)] = self.weights[POINTS] * self.puzzle.points[cell]

    def gain(self, move: Move) -> int:
        """Without its points and its twins, which depend on where it is made."""
        covered = move.cells.bit_count() if move.pieces else 0
        points = sum(self.puzzle.piece_points.get(piece.kind[0], 0) for piece in move.pieces)
        terms = {PIECES: len(move.pieces), COVERED: covered, PIECE_POINTS: points}
        return sum(self.weights[term] * amount for term, amount in terms.items())

    @cached_property
    def best_gains(self) -> dict[Kind, int]:
        by_kind = self.listing.by_kind().items()
        return {
            kind: max(self.gain(move) + self._most_points(move) for move in moves) for kind, moves in by_kind
        }

    @property
    def stock_hope(self) -> int:
        stock = self.puzzle.stock
        return sum(
            best * (min(stock[kind].most, len(self.puzzle.board)) if best > 0 else stock[kind].least)
            for kind, best in self.best_gains.items()
        )

    @cached_property
    def prices(self) -> Words:
        """For each cell, the most that covering it or leaving it empty can gain."""
        moves = [move for move in self.listing.moves if move.pieces]
        rates = (-((-self.gain(move) << PRICE_BITS) // move.cells.bit_count()) for move in moves)
        prices = (self.points << PRICE_BITS) + max(rates, default=0)
        usable, must_cover = as_flags(
            [self.scan.bits(self.listing.demands.usable), self.listing.must_cover], len(prices)
        )
        return np.where(usable, np.where(must_cover, prices, np.maximum(prices, 0)), 0)

    def twin_gains(self) -> Words:
        """By distance, without the shared edges."""
        distance = np.arange(self.puzzle.width + self.puzzle.height, dtype=np.int64)
        weights = self.weights
        gains: Words = weights[R] * distance**2 + weights[DISTANCE] * distance
        gains[0] = weights[TOUCHING]
        return gains

    def twin_hopes(self, name: str) -> Words:
        """For each distance, the most that the pair gains if it is at least so far apart."""
        gains, per_edge = self.twin_gains(), self.weights[SHARED_EDGES]
        gains[0] += per_edge * (_most_shared_edges(self.puzzle.orientations(name)) if per_edge > 0 else 1)
        gains[self.puzzle.distance_range(name)[1] + 1 :] = gains.min()
        return np.maximum.accumulate(gains[::-1])[::-1]

    def _most_points(self, move: Move) -> int:
        if not self.weights[POINTS]:
            return 0
        starts = np.flatnonzero(as_flags([move.starts], self.scan.end))
        return int(self.points[np.add.outer(list(members(move.cells)), starts)].sum(axis=0).max())


def _most_shared_edges(shapes: tuple[Shape, ...]) -> int:
    if len(shapes[0]) > LARGEST_TRIED_TWIN:
        return SQUARE.perimeter(shapes[0])
    most = 0
    for one, other in product(shapes, repeat=2):
        overlapping = Counter((x - u, y - v) for x, y in one for u, v in other)
        edges = Counter((x + dx, y + dy) for x, y in overlapping.elements() for dx, dy in EDGE_STEPS)
        most = max(most, *(count for shift, count in edges.items() if shift not in overlapping))
    return most
