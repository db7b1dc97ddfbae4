"""The rules on twins: which pairs of places are allowed, and how far apart they lie."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridproof.pipeline.second.packing.kernels.walk import Array
from gridproof.pipeline.second.packing.matrix import Matrix
from gridproof.pipeline.second.packing.rules import Rules


class Pairing(NamedTuple):
    """The moves of a piece, those of its twin, and their squared distances: -1 where they break a rule."""

    moves: Array
    twin_moves: Array
    squares: Array


def pairings(matrix: Matrix) -> Iterator[Pairing]:
    """One for each letter. Under central symmetry a move holds its own twin, so there is just one column."""
    rules = matrix.rules
    for letter in rules.shapes if rules.measures_twins or (rules.is_central and rules.ties_twins) else ():
        moves, twin_moves = (matrix.moves_of(mark) for mark in (letter, letter.lower()))
        cells = _cells(matrix, moves, letter)[:, None]
        if rules.is_central:
            twin_cells = _cells(matrix, moves, letter.lower())[:, None]
        else:
            twin_cells = _cells(matrix, twin_moves, letter.lower())[None]
        yield Pairing(moves, twin_moves, _squares(rules, letter, cells, twin_cells))


def _cells(matrix: Matrix, moves: Array, mark: str) -> Array:
    size = len(min(matrix.rules.shapes[mark.upper()]))
    return np.array([sorted(dict(matrix.moves[move])[mark]) for move in moves], np.int16).reshape(-1, size, 2)


def _squares(rules: Rules, letter: str, one: Array, other: Array) -> Array:
    """The last two axes of `one` and `other` are a piece's cells in sorted order, and x and y."""
    xs, ys, other_xs, other_ys = (
        np.moveaxis(cells[..., axis], -1, 0) for cells in (one, other) for axis in (0, 1)
    )
    nearest = abs(xs[0] - other_xs[0]) + abs(ys[0] - other_ys[0])
    for x, y in zip(xs, ys, strict=True):
        for other_x, other_y in zip(other_xs, other_ys, strict=True):
            nearest = np.minimum(nearest, abs(x - other_x) + abs(y - other_y))
    distance = nearest.astype(np.int32) // 2 - 1
    least, most = rules.question.get("distances", {}).get(letter, (0, np.inf))
    is_allowed = (least <= distance) & (distance <= most)
    if rules.most_r is not None:
        is_allowed &= distance**2 <= rules.most_r
    if rules.question.get("same_orientation"):
        is_allowed &= (one - one[..., :1, :] == other - other[..., :1, :]).all(axis=(-2, -1))
    return np.where(is_allowed, distance**2, -1).astype(np.int16)
