"""Sums that no layout can exceed, and the choice of one layout from among its mirror images.

Give each spot a price. A layout *wastes* the price of each spot that it leaves as a gap, and whatever each
move covers beyond what its piece needs. All layouts waste the same total. So some image of a layout has at
most half of that in the front half of the board, and at most a quarter in the first corner.
docs/methods/second-program.md has the argument in full.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridproof.pipeline.second.packing.kernels.walk import Array
from gridproof.pipeline.second.packing.matrix import Matrix
from gridproof.pipeline.second.packing.prices import SCALE, Losses
from gridproof.pipeline.second.packing.rules import BOTH_SETS, Spot
from gridproof.pipeline.second.shapes import UNTURNED, Turn, turned

# Any values are sound, with a fee below the price. These gave small trees for pentominoes, by sampling.
PRICE, SLIM_FEE = 20, 6
ALONG_BLUR, ACROSS_BLUR = 3, 6  # in half cells: how far from a middle line a share becomes all or nothing
LEAST_PRICED = 0.75  # prices join the waste only if r must be at least this share of their bound
NARROW = 4  # a board no wider than this has no budget for a corner
HALF = 12  # the share on a middle line


class Budget(NamedTuple):
    cost: Array  # of each move and then of each gap, never negative
    limit: int
    share: Array | int = 0  # by option: the weight of a loss that a pair of twins has there


def plain_budgets(matrix: Matrix) -> list[Budget]:
    """For the empty cells, and the vertices that each set leaves unused."""
    rules = matrix.rules
    groups = [matrix.is_cell, matrix.owners == 0, matrix.owners == 1]
    if rules.width != rules.height:  # a narrow board runs short of vertices away from its long sides
        groups += [group & ~matrix.is_on_long_side for group in groups[1:]]
    cells, *vertices = (_waste(matrix, group, 0) for group in groups)
    given = {Spot(cell, BOTH_SETS) for piece in rules.given.values() for cell in piece}
    cells.cost[len(matrix.moves) :][[spot in given for spot in matrix.spots]] = max(1, cells.limit + 1)
    return [cells, *vertices]


def loss_budget(matrix: Matrix, losses: Losses) -> Budget:
    return Budget(losses.own, losses.bound - SCALE * matrix.rules.least_r, 1)


def _waste(matrix: Matrix, prices: Array, fees: Array | int) -> Budget:
    """A move's fee counts as waste: it lowers what the piece is said to need."""
    covered = np.array([prices[row].sum() for row in matrix.covers], int)
    needs = np.zeros(len(matrix.rules.marks), int)
    for piece in np.unique(matrix.piece):
        needs[piece] = (covered - fees)[matrix.piece == piece].min()
    least_needed = np.sort(needs)[: matrix.rules.least_pieces].sum()
    return Budget(np.concatenate([covered - needs[matrix.piece], prices]), int(prices.sum() - least_needed))


class Balance:
    """The *chosen* images of a layout have the least waste in front, and of those the least in the corner."""

    def __init__(self, matrix: Matrix, losses: Losses | None) -> None:
        self.matrix = matrix
        self.turns = sorted({symmetry.turn for symmetry in matrix.rules.symmetries()})
        is_priced = matrix.is_cell if matrix.is_cell.all() else ~matrix.is_cell
        self.waste = _waste(matrix, PRICE * is_priced, _fees(matrix))
        if losses and SCALE * matrix.rules.least_r >= LEAST_PRICED * losses.bound:
            lost = loss_budget(matrix, losses)
            self.waste = Budget(self.waste.cost + lost.cost, self.waste.limit + lost.limit, lost.share)
        self._points = _points(matrix)
        self.front, self.corner = self._shares(UNTURNED)

    def _shares(self, turn: Turn) -> tuple[Array, Array]:
        """How much of each option lies in the front half, and in the first corner, once it is turned."""
        along, across = self.matrix.rules.along_and_across(turned(self._points, turn))
        front, left = _share_before(along, ALONG_BLUR), _share_before(across, ACROSS_BLUR)
        return (front * 2 * HALF).sum(axis=1), (front * left).sum(axis=1)

    def budgets(self) -> Iterator[Budget]:
        """A chosen image's waste, weighted by any `excess` below, sums to 0 or less."""
        front_excess, corner_excess, fronts = np.zeros_like(self.front), None, {self.front.tobytes()}
        for turn in self.turns:
            front, corner = self._shares(turn)
            if np.array_equal(front, self.front) and not np.array_equal(corner, self.corner):
                corner_excess = self.corner - corner
            if front.tobytes() not in fronts:
                fronts.add(front.tobytes())
                yield self._budget(self.front - front)
            if np.ptp(front + self.front) == 0:  # the turn swaps the front and the back
                front_excess = self.front - front
        # On a very narrow board the two corners are nearly one, and this budget would only hinder merging.
        if corner_excess is not None and min(self.matrix.rules.width, self.matrix.rules.height) > NARROW:
            yield self._budget(front_excess + 2 * corner_excess)

    def _budget(self, excess: Array) -> Budget:
        """Adding a multiple of the total waste to both sides leaves no cost negative."""
        lift = max(0, -int(excess.min()))
        weight = excess + lift
        return Budget(weight * self.waste.cost, lift * self.waste.limit, weight * self.waste.share)

    def scores(self, layout: Array, unpaid: Array) -> tuple[int, int]:
        """Twice the waste in front and in the corner. `unpaid` is what each move loses with its twin."""
        gaps = len(self.matrix.moves) + np.flatnonzero(~self.matrix.covers[layout].any(axis=0))
        options = np.concatenate([layout, gaps])
        waste = 2 * self.waste.cost[options]
        waste[: len(layout)] += self.waste.share * unpaid
        return int(self.front[options] @ waste), int(self.corner[options] @ waste)


def _share_before(distances: Array, blur: int) -> Array:
    """The shares at d and at -d always add up to 2 * HALF."""
    return np.asarray(HALF - np.rint(np.clip(distances / blur, -1, 1) * HALF), int)


def _points(matrix: Matrix) -> tuple[Array, Array]:
    """Where each option's waste lies, as x and y of two points, since a move may place two pieces."""
    centres = [[np.mean(list(cells), axis=0) for _, cells in (min(move), max(move))] for move in matrix.moves]
    spots = [[spot.point] * 2 for spot in matrix.spots]
    points = np.array([*centres, *spots], float)
    return points[..., 0], points[..., 1]


def _fees(matrix: Matrix) -> Array:
    """Slim pieces are easy to place. Without a fee the front would take them all, and waste little."""
    shapes = matrix.rules.shapes
    breadth = {letter: min(map(max, zip(*min(ways), strict=True))) for letter, ways in shapes.items()}
    slim = {letter for letter in shapes if breadth[letter] < max(breadth.values())}
    return np.array([SLIM_FEE * sum(mark.upper() in slim for mark, _ in move) for move in matrix.moves], int)
