"""Where each shape fits on the empty board. A shape's anchor is the top left corner of its bounding box."""

from functools import reduce

import numpy as np

from gridproof.encodings.grid import Shape, normalised
from gridproof.pipeline.engines.packing_search.bitboards import Array, Bitboards, extent, turned, under_cells
from gridproof.pipeline.engines.packing_search.kernels.structs import HALF_TURN


def list_anchors(bitboards: Bitboards) -> tuple[Array, list[int]]:
    """A bitboard for each set and shape, and for each letter the farthest apart that its twins can be."""
    puzzle, size = bitboards.puzzle, bitboards.size
    on_board = np.zeros((bitboards.height, bitboards.width), bool)
    on_board[tuple(zip(*((y, x) for x, y in bitboards.board), strict=True))] = True
    # Two pieces are no farther apart than by way of the centre.
    ys, xs = np.indices(on_board.shape, np.int16)
    by_centre = abs(2 * xs + 1 - bitboards.width) + abs(2 * ys + 1 - bitboards.height) - 1
    anchors = np.zeros((2, len(bitboards.shapes), size.rows), f"u{size.columns // 8}")
    farthest = [0] * len(bitboards.letters)
    for number, (letter, shape) in enumerate(bitboards.shapes):
        fits = reduce(np.logical_and, under_cells(on_board, shape))
        if puzzle.symmetry == "central":
            apart = _distances_to_opposite(bitboards, shape)
            opposite_fits = reduce(np.logical_and, under_cells(on_board[::-1, ::-1], shape))
            fits = fits & opposite_fits & _suits_opposite(bitboards, letter, shape, apart)
        else:
            apart = reduce(np.minimum, under_cells(by_centre, shape))
        anchors[: puzzle.sets, number] = bitboards.rows_of_grid(fits)
        farthest[letter] = max(farthest[letter], int(apart[fits].max(initial=0)))
    return anchors, farthest


def _distances_to_opposite(bitboards: Bitboards, shape: Shape) -> Array:
    """For each anchor, the distance between the shape and its image under the board's half turn."""
    last_x, last_y = bitboards.width - 1, bitboards.height - 1
    width, height = extent(shape)
    top, left = np.indices((last_y - height + 2, last_x - width + 2), np.int16, sparse=True)
    xs, ys = (np.add.outer(axis, axis).ravel() for axis in np.array(list(shape), np.int16).T)
    # Each row of these sums is done at once, since a large piece has thousands of them.
    gaps = (
        abs(2 * left + np.unique(xs[ys == y])[:, None] - last_x).min(axis=0) + abs(2 * top + y - last_y)
        for y in np.unique(ys)
    )
    return np.asarray(reduce(np.minimum, gaps) - 1)


def _suits_opposite(bitboards: Bitboards, letter: int, shape: Shape, apart: Array) -> Array:
    """Where a piece's half turn is a legal twin for it."""
    opposite = normalised(turned(shape, HALF_TURN, 0, 0))
    is_allowed = (letter, opposite) in bitboards.shape_number
    is_allowed &= opposite == shape or not bitboards.puzzle.same_orientation
    least, most = bitboards.puzzle.distance_range(bitboards.letters[letter])
    return np.asarray((least <= apart) & (apart <= most) & is_allowed)
