"""Every place of every piece as arrays, grouped into orbits under the board's symmetries."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from gridproof.encodings.grid import ALL_TURNS, IDENTITY, Cell, Shape, Turn, bounding_box
from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing import Packing

Indices = NDArray[np.int64]
Reals = NDArray[np.float64]
Flags = NDArray[np.bool_]


class Places:
    """`xs` and `ys` have a row for each place. A small piece repeats a cell to fill its row.

    The program is solved on orbits: averaging over the symmetries turns any solution into a symmetric one.
    """

    def __init__(self, puzzle: Packing) -> None:
        self.puzzle, self.letters = puzzle, list(puzzle.shapes)
        self.board = np.zeros((puzzle.height, puzzle.width), bool)
        self.board[tuple(np.array(list(puzzle.board)).T[::-1])] = True
        self.box = bounding_box(puzzle.board)
        size = max(map(len, puzzle.shapes.values()))
        blocks = [
            (number, self._translations(sorted(shape), size))
            for number, letter in enumerate(self.letters)
            for shape in puzzle.orientations(letter)
        ]
        cells = np.concatenate([block for _, block in blocks])
        self.xs, self.ys = cells[:, :, 0], cells[:, :, 1]
        self.letter = np.concatenate([np.full(len(block), number) for number, block in blocks])
        self.orientation = np.repeat(np.arange(len(blocks)), [len(block) for _, block in blocks])
        self._shapes = [(n, s) for n, letter in enumerate(self.letters) for s in puzzle.orientations(letter)]
        self._at = np.full((len(blocks), *self.board.shape), -1)
        self._at[self.orientation, self.ys.min(axis=1), self.xs.min(axis=1)] = np.arange(len(cells))

        self.turns = [IDENTITY] if puzzle.given else [turn for turn in ALL_TURNS if self._is_kept_by(turn)]
        least_image = np.min([self.images(turn) for turn in self.turns], axis=0)
        self.leaders, self.orbit = np.unique(least_image, return_inverse=True)
        self.orbit_size = np.bincount(self.orbit)

    def _translations(self, shape: list[Cell], size: int) -> Indices:
        cells = np.array(shape + shape[:1] * (size - len(shape)))
        height, width = np.maximum(self.board.shape - cells.max(axis=0)[::-1], 0)
        moved: Indices = np.mgrid[:width, :height].reshape(2, -1).T[:, None] + cells
        return moved[self.board[moved[:, :, 1], moved[:, :, 0]].all(axis=1)]

    def _is_kept_by(self, turn: Turn) -> bool:
        is_board_kept = len(SQUARE.orientations(self.puzzle.board, [IDENTITY, turn])) == 1
        return is_board_kept and bool((self._turned_orientations(turn) >= 0).all())

    def _turned_orientations(self, turn: Turn) -> Indices:
        """For each orientation the number of its image, or -1 if `turns` forbids that."""
        numbers = {shape: number for number, shape in enumerate(self._shapes)}
        return np.array(
            [numbers.get((n, SQUARE.orientations(shape, [turn])[0]), -1) for n, shape in self._shapes]
        )

    def turned(self, turn: Turn, xs: Indices, ys: Indices) -> tuple[Indices, Indices]:
        """The turn about the centre of the board's bounding box."""
        left, top, right, bottom = self.box
        (x0, y0), (x1, y1) = turn((left, top)), turn((right, bottom))
        return turn.xx * xs + turn.xy * ys - min(x0, x1) + left, turn.yx * xs + turn.yy * ys - min(
            y0, y1
        ) + top

    def images(self, turn: Turn) -> Indices:
        """Where the turn takes each place, or -1 if that is no place."""
        xs, ys = self.turned(turn, self.xs, self.ys)
        orientation = self._turned_orientations(turn)[self.orientation]
        return np.where(orientation < 0, -1, self._at[orientation, ys.min(axis=1), xs.min(axis=1)])

    def copies(self, cells: Iterable[Cell]) -> list[Shape]:
        """A region's images under the symmetries."""
        xs, ys = np.array(list(cells)).T
        images = (self.turned(turn, xs, ys) for turn in self.turns)
        return [frozenset(zip(xs.tolist(), ys.tolist(), strict=True)) for xs, ys in images]

    def cells_in(self, region: Iterable[Cell]) -> Flags:
        """For each cell of each place, whether it is in the region."""
        is_in = np.zeros_like(self.board)
        for x, y in self.puzzle.board.intersection(region):
            is_in[y, x] = True
        return np.asarray(is_in[self.ys, self.xs])

    def meeting(self, region: Iterable[Cell]) -> Flags:
        return np.asarray(self.cells_in(region).any(axis=1))

    def spread(self, amounts: Reals) -> Reals:
        """From an amount for each orbit to an equal part of it for each place."""
        return (amounts / self.orbit_size)[self.orbit]

    def averaged(self, weights: Reals | Flags) -> Reals:
        """From a weight for each place to the mean for each orbit."""
        return np.bincount(self.orbit, weights) / self.orbit_size
