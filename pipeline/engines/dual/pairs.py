"""Finds the pairs of places that would improve the program, for one letter."""

from typing import NamedTuple

import numpy as np

from gridproof.encodings.grid import HALF_TURN
from gridproof.pipeline.engines.dual.cuts import CONTACT_STEPS
from gridproof.pipeline.engines.dual.places import Indices, Places, Reals

TOLERANCE = 1e-4
PAIRS_PER_ROUND = 12
FIRSTS_PER_WIDENING, SECONDS_PER_WIDENING = 250, 1000


class Pair(NamedTuple):
    letter: int
    first: int  # orbits
    second: int
    value: float


class PairFinder:
    """Keeps d² for a shortlist of places. On a large board most places never get on it."""

    def __init__(self, places: Places, letter: int) -> None:
        self.places, self.letter = places, letter
        self.least, self.most = places.puzzle.distance_range(places.letters[letter])
        self.open = np.intersect1d(self._open_to(0), places.leaders), self._open_to(1)
        self.firsts = self.seconds = np.zeros(0, np.int64)
        self.values = np.zeros((0, 0))
        left, top, right, bottom = places.box
        own = places.letter == letter
        self.radius = np.zeros(len(own), np.int64)  # twice the Manhattan distance from the centre
        self.radius[own] = (
            abs(2 * places.xs[own] - left - right) + abs(2 * places.ys[own] - top - bottom)
        ).min(1)
        self.opposite = places.images(HALF_TURN) if places.puzzle.symmetry == "central" else None

    def _open_to(self, set_index: int) -> Indices:
        places, puzzle = self.places, self.places.puzzle
        is_open = places.letter == self.letter
        for piece in puzzle.given:
            if (piece.name, piece.set_index) == (places.letters[self.letter], set_index):
                is_open &= places.cells_in(piece.cells).all(axis=1)
            else:
                steps = CONTACT_STEPS[puzzle.contact if piece.set_index == set_index else "any"]
                is_open &= ~places.meeting((x + dx, y + dy) for x, y in piece.cells for dx, dy in steps)
        return np.flatnonzero(is_open)

    def improving(self, costs: Reals, floor: float) -> list[Pair]:
        """The best pairs on the shortlist whose d², less their costs, is above the floor."""
        if not self.values.size:
            return []
        profits = self.values - costs[self.seconds]
        partners = profits.argmax(axis=1)
        best = profits[np.arange(len(partners)), partners] - costs[self.firsts]
        orbit = self.places.orbit
        return [
            Pair(
                self.letter,
                orbit[self.firsts[n]],
                orbit[self.seconds[partners[n]]],
                self.values[n, partners[n]],
            )
            for n in np.argsort(-best)[:PAIRS_PER_ROUND]
            if best[n] > floor + TOLERANCE
        ]

    def widen(self, costs: Reals, floor: float) -> bool:
        """Put more places on the shortlist. False if none that is left out can beat the floor."""
        firsts = self._hopeful(self.open[0], self.firsts, self.open[1], costs, floor)[:FIRSTS_PER_WIDENING]
        seconds = self._hopeful(self.open[1], self.seconds, self.open[0], costs, floor)[:SECONDS_PER_WIDENING]
        if not len(firsts) and not len(seconds):
            return False
        self.firsts, self.seconds = np.r_[self.firsts, firsts], np.r_[self.seconds, seconds]
        self.values = self._squared_distances()
        return True

    def _hopeful(
        self, own: Indices, listed: Indices, partners: Indices, costs: Reals, floor: float
    ) -> Indices:
        """The way through the centre bounds a distance. The most hopeful come first."""
        if len(own) == len(listed) or not len(partners):
            return own[:0]
        unlisted, radii = np.setdiff1d(own, listed), np.arange(self.radius.max() + 1)
        cheapest = np.full(len(radii), np.inf)
        np.minimum.at(cheapest, self.radius[partners], costs[partners])
        gains = (np.clip((radii[:, None] + radii) // 2 - 1, 0, self.most) ** 2 - cheapest).max(axis=1)
        hopes = gains[self.radius[unlisted]] - costs[unlisted]
        return unlisted[np.argsort(-hopes, kind="stable")[: np.count_nonzero(hopes > floor + TOLERANCE)]]

    def _squared_distances(self) -> Reals:
        """Minus infinity where two places cannot be twins. Relaxed exactly as the checker relaxes it."""
        places, firsts, seconds = self.places, self.firsts, self.seconds
        ys, xs = np.indices(places.board.shape, np.int16)
        far = np.iinfo(np.int16).max
        fields = np.full((len(firsts), *places.board.shape), far, np.int16)
        for x, y in zip(
            places.xs[firsts].T.astype(np.int16), places.ys[firsts].T.astype(np.int16), strict=True
        ):
            np.minimum(fields, abs(xs - x[:, None, None]) + abs(ys - y[:, None, None]) - 1, out=fields)
        distances = np.full((len(firsts), len(seconds)), far, np.int16)
        for x, y in zip(places.xs[seconds].T, places.ys[seconds].T, strict=True):
            np.minimum(distances, fields[:, y, x], out=distances)
        allowed = distances >= self.least
        if self.opposite is not None:
            allowed &= self.opposite[firsts, None] == seconds
        if places.puzzle.same_orientation:
            allowed &= places.orientation[firsts, None] == places.orientation[seconds]
        return np.where(allowed, np.minimum(distances, self.most).astype(float) ** 2, -np.inf)
