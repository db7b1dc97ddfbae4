"""Prices that bound r, and what a layout loses against that bound.

Twins *profit* by their squared distance, less the price of the spots that they cover. So r is at most the
price of all spots plus each letter's best profit, and falls short of that by exactly the price of its gaps
plus each letter's lost profit. A linear program suggests the prices. The rest is worked out in whole numbers,
and holds for any prices that the symmetries keep.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import highspy
import numpy as np

from gridproof.pipeline.second.packing.kernels.walk import Array
from gridproof.pipeline.second.packing.matrix import Matrix
from gridproof.pipeline.second.packing.twins import Pairing
from gridproof.pipeline.second.shapes import turned

SCALE = 4  # what one unit of r weighs beside the plain waste
MOST_ROUNDS, PAIRS_PER_ROUND, BALANCING_ROUNDS = 200, 4, 8


class Losses(NamedTuple):
    """Twins lose their own two losses, and their two promises less SCALE times their squared distance."""

    own: Array  # of each move and then of each gap
    promise: Array  # of each move
    bound: int  # on r, times SCALE


def losses_of(matrix: Matrix, pairings: list[Pairing]) -> Losses:
    with ThreadPoolExecutor(1) as own_thread:  # HiGHS ties a thread to the options that it first ran with
        prices = np.rint(SCALE * own_thread.submit(_suggested, matrix, pairings).result()).astype(int)
    paid = np.array([prices[row].sum() for row in matrix.covers])
    own, promise, bound = np.zeros_like(paid), np.zeros_like(paid), int(prices.sum())
    for moves, twins, squares in pairings:
        profit = SCALE * squares.astype(int) - paid[moves, None] - paid[twins]
        half_best = (int(profit.max()) + 1) // 2
        own[moves], own[twins] = _divided(2 * half_best - profit)
        for side in (moves, twins):
            promise[side] = half_best + paid[side] - own[side]
        bound += 2 * half_best
    return Losses(np.concatenate([own, prices]), promise, bound)


def _divided(lost: Array) -> tuple[Array, Array]:
    """A loss for each row and each column. No two add up to more than the entry where they cross."""
    rows, columns = lost.min(axis=1) // 2, lost.min(axis=0) // 2
    for _ in range(BALANCING_ROUNDS):
        most_rows, most_columns = (lost - columns).min(axis=1), (lost - rows[:, None]).min(axis=0)
        rows, columns = (rows + most_rows) // 2, (columns + most_columns) // 2
    return rows, columns


def _suggested(matrix: Matrix, pairings: list[Pairing]) -> Array:
    """Minimises the bound. A pair enters the program once it profits by more than its letter's best."""
    turns = {symmetry.turn for symmetry in matrix.rules.symmetries()}
    least_images = [min(turned(spot.point, turn) for turn in turns) for spot in matrix.spots]
    orbit = np.unique(least_images, axis=0, return_inverse=True)[1]
    orbits, letters = orbit.max() + 1, np.eye(len(pairings))
    uses = np.array([np.bincount(orbit[row], minlength=orbits) for row in matrix.covers], float)
    costs = np.concatenate([np.bincount(orbit), np.ones(len(pairings))])
    columns, dearest = np.arange(len(costs)), len(pairings) * (matrix.rules.width + matrix.rules.height) ** 2

    program = highspy.Highs()
    program.silent()
    program.addVars(len(costs), np.where(columns < orbits, 0, -dearest), np.full(len(costs), dearest))
    program.changeColsCost(len(costs), columns, costs)
    for _ in range(MOST_ROUNDS):
        program.run()
        prices, best = np.split(np.array(program.getSolution().col_value), [orbits])
        paid, rows = np.einsum("ij,j", uses, prices), program.getNumRow()
        for letter, (moves, twins, squares) in enumerate(pairings):
            excess = squares - paid[twins]
            partner, excess = excess.argmax(axis=1), excess.max(axis=1) - paid[moves] - best[letter]
            keenest = np.argsort(-excess, kind="stable")[::8]  # a move's eight images are as good as it
            for move in keenest[:PAIRS_PER_ROUND]:
                if excess[move] > 1e-4:
                    row = np.concatenate([uses[moves[move]] + uses[twins[partner[move]]], letters[letter]])
                    program.addRow(squares[move, partner[move]], highspy.kHighsInf, len(row), columns, row)
        if program.getNumRow() == rows:
            break
    return np.asarray(prices.clip(0)[orbit])
