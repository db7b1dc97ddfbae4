"""The shape of a position: its symmetries, and a key shared by its turned, mirrored and shifted copies."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridproof.encodings.crosses.census import TURNS_BY_SYMMETRY
from gridproof.encodings.grid import ALL_TURNS, IDENTITY
from gridproof.pipeline.engines.crosses_search.board import Cells, Numbers, mix
from gridproof.pipeline.engines.crosses_search.frame import Frame
from gridproof.pipeline.engines.crosses_search.plays import Plays, moves_of
from gridproof.pipeline.jit.decorators import inline, kernel

TURN_MATRICES = np.array(ALL_TURNS, np.int64)


class Shapes(NamedTuple):
    """For each play and each turn, a 128-bit digest of the turned position, seed included, centred."""

    digests: Numbers

    @staticmethod
    def of(frame: Frame, plays: Plays) -> "Shapes":
        digests = np.zeros((plays.total, len(ALL_TURNS), 2), np.int64)
        _digest_all(plays, frame.seed_cells, frame.width, TURN_MATRICES, digests)
        return Shapes(digests)

    def have(self, symmetry: str) -> NDArray[np.bool_]:
        turned = self.digests[
            :, [ALL_TURNS.index(turn) for turn in TURNS_BY_SYMMETRY.get(symmetry, [IDENTITY])]
        ]
        return np.asarray((turned == self.digests[:, :1]).all(axis=2).any(axis=1))

    def keys(self) -> list[bytes]:
        """The digest of each play's `ShapeKey`."""
        least = np.lexsort((self.digests[:, :, 1], self.digests[:, :, 0]))[:, 0]
        keys: list[bytes] = self.digests[np.arange(len(least)), least].view("V16").ravel().tolist()
        return keys


@kernel
def _digest_all(plays: Plays, seed: Cells, width: int, turns: Numbers, digests: Numbers) -> None:
    for number in range(plays.filled[0]):
        moves = moves_of(plays, number)
        left, top, right, bottom = width, seed[0] // width, 0, 0
        for crosses in (seed, moves):
            for cell in crosses:
                y, x = divmod(cell, width)
                left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
        for crosses in (seed, moves):
            for cell in crosses:
                y, x = divmod(cell, width)
                # Twice the offset from the centre of the bounding box, which every turn keeps.
                _digest_cross(2 * x - left - right, 2 * y - top - bottom, turns, digests[number])


@inline
def _digest_cross(x: int, y: int, turns: Numbers, digests: Numbers) -> None:
    for turn in range(len(turns)):
        new_x, new_y = turns[turn, 0] * x + turns[turn, 1] * y, turns[turn, 2] * x + turns[turn, 3] * y
        first = mix((new_x << 32) + new_y + (1 << 31))
        digests[turn, 0] += first
        digests[turn, 1] += mix(first)
