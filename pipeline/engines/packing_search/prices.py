"""Add to the sieve's burdens what a layout loses against an upper bound on r.

The linear program only suggests the prices. The bound and the losses are worked out here in whole numbers,
and hold for any prices.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from gridproof.encodings.grid import Shape
from gridproof.encodings.lattice import SQUARE
from gridproof.pipeline.engines.packing_search import tuning
from gridproof.pipeline.engines.packing_search.bitboards import Array, turned
from gridproof.pipeline.engines.packing_search.burden import QUARTERS, turns_of
from gridproof.pipeline.engines.packing_search.kernels.sieve_structs import SHAPES, SHARE_BITS, SIDE, Tables
from gridproof.pipeline.engines.packing_search.problem import Problem
from gridproof.pipeline.engines.packing_search.sieve_tables import by_bytes, packed, quarters_of, summed_over

# Charging less than the loss is sound, and these limits keep a quadrant's burden within its 16 bits.
HEAVIEST_PIECE, HEAVIEST_PAIR = 750, 1600
LARGEST_SCALE = 40  # d² times this fits in 15 bits
NO_PAIR = 1 << 24


class Prices(NamedTuple):
    """One unit of r weighs `scale`. The others give the price of a quarter of each spot, by y and x."""

    scale: int
    cells: Array
    vertices: Array


def suggest_prices(problem: Problem) -> Prices:
    """Scaled so that all the prices together weigh as much as the plain charges for all the vertices."""
    # The solver is slow to import, and few searches need it.
    from gridproof.pipeline.engines.dual.prices import spot_prices

    bitboards = problem.bitboards
    # In each thread, HiGHS refuses any `threads` but the first that it was given, which may be our caller's.
    with ThreadPoolExecutor(1) as own_thread:
        cells, points = own_thread.submit(spot_prices, problem.puzzle, bitboards.inward).result()
    plain_total = 2 * QUARTERS * tuning.VERTEX_CHARGE * len(SQUARE.corners(bitboards.board))
    scale = min(LARGEST_SCALE, plain_total / max(1, sum(cells.values()) + 2 * sum(points.values())))
    grids = np.zeros((2, SIDE, SIDE), np.int64)
    for more, (prices, spots) in enumerate(
        [(cells, bitboards.board), (points, SQUARE.corners(bitboards.board))]
    ):
        for spot in spots:
            # Rounding must not give the images of a spot different prices.
            size = bitboards.width + more, bitboards.height + more
            price = min(prices[turned([spot], turn, *size)[0]] for turn in turns_of(problem))
            grids[more, spot[1], spot[0]] = round(price * min(scale, max(1, int(scale))) / QUARTERS)
    return Prices(max(1, int(scale)), *grids)


def add_prices(problem: Problem, tables: Tables, prices: Prices) -> int:
    """Returns the bound on r, times the scale. Every layout loses the bound less its own r."""
    bitboards = problem.bitboards
    cell_quarters = quarters_of(bitboards.width - 1, bitboards.height - 1)
    vertex_quarters = quarters_of(bitboards.width, bitboards.height)
    tables["cell_burdens"] += by_bytes(prices.cells[..., None] * cell_quarters)
    tables["vertex_burdens"] += by_bytes(prices.vertices[..., None] * vertex_quarters)
    tables["has_prices"], tables["heaviest_pair"] = True, HEAVIEST_PAIR
    best_profits = sum(
        _price_letter(problem, tables, prices, letter) for letter in range(len(bitboards.letters))
    )
    return int(QUARTERS * (prices.cells.sum() + 2 * prices.vertices.sum()) + best_profits)


def _price_letter(problem: Problem, tables: Tables, prices: Prices, letter: int) -> int:
    """Returns the best profit of its twins: what they add to r, less what they pay."""
    bitboards, rules = problem.bitboards, problem.rules
    numbers = range(rules["first_shape"][letter], rules["first_shape"][letter + 1])
    shapes = [bitboards.shapes[number][1] for number in numbers]
    fits = problem.anchors[0, numbers.start : numbers.stop, :, None] >> np.arange(SIDE) & 1
    variant, y, x = np.nonzero(fits)
    if not len(variant):
        return 0
    quarters = quarters_of(bitboards.width - 1, bitboards.height - 1)
    shares = np.array([summed_over(shape, quarters) for shape in shapes]) / (QUARTERS * len(shapes[0]))
    paid = [
        summed_over(one, prices.cells) + summed_over(SQUARE.corners(one), prices.vertices) for one in shapes
    ]
    shares, costs = shares[variant, y, x], QUARTERS * np.array(paid)[variant, y, x]

    distances = np.array([[_distances(one, other) for other in shapes] for one in shapes])
    tables["gains"][numbers, : len(shapes)] = prices.scale * np.minimum(distances, 2 * SIDE - 4) ** 2
    apart = distances[variant[:, None], variant, y - y[:, None] + SIDE, x - x[:, None] + SIDE]
    profits = np.where(apart < 0, -NO_PAIR, prices.scale * apart**2 - costs[:, None] - costs)
    best = int(profits.max() + 1) // 2 * 2
    own_losses = _divided(best - profits)

    places = (y * SIDE + x) * SHAPES + numbers.start + variant
    tables["place_burdens"][places] += packed(np.minimum(own_losses, HEAVIEST_PIECE)[:, None] * shares)
    tables["promises"][places] = costs + best // 2 - own_losses
    tables["shares"][places] = packed(shares * (1 << SHARE_BITS - 1))
    return best


def _distances(one: Shape, other: Shape) -> Array:
    """By the offset of the other's anchor, plus `SIDE`. Negative where the two overlap."""
    ys, xs = np.indices((2 * SIDE, 2 * SIDE)) - SIDE
    return np.asarray(
        np.min([abs(xs + a - x) + abs(ys + b - y) for x, y in one for a, b in other], axis=0) - 1
    )


def _divided(losses: Array) -> Array:
    """A loss for each place alone, such that no two add up to more than their loss as a pair."""
    own = losses.min(axis=1) // 2
    for _ in range(tuning.BALANCING_ROUNDS):
        own = (own + (losses - own).min(axis=1)) // 2
    return np.asarray(own)
