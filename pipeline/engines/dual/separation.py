"""Finds the cut that a fractional layout breaks most in one small window.

The pieces that meet the window, clipped to its surroundings, are the cores. A small program weighs them so
that no legal group weighs over 1 and the fractional layout weighs as much as possible. Then each core sheds
every cell that it does not need, so that more places contain it. A core is a 64-bit mask of an 8×8 box.
"""

from collections.abc import Sequence

import numpy as np

from gridproof.encodings.grid import Cell, bounding_box
from gridproof.pipeline.engines.dual.cuts import CONTACT_STEPS, LEAST_VIOLATION, Cut
from gridproof.pipeline.engines.dual.master import INFINITY, new_solver
from gridproof.pipeline.engines.dual.places import Indices, Places, Reals
from gridproof.pipeline.jit.decorators import allocating_kernel

BOX, RIM = 8, 2  # a window of up to 4×4 starts at (RIM, RIM), so no mask or its halo wraps round
MOST_GROUPS = 20_000
MOST_ROUNDS = 200
GROUPS_PER_ROUND = 6
EPSILON = 1e-6
WEIGHT_UNIT = 55_440  # keeps the common fractions exact


def window_cut(places: Places, usage: Reals, window: Sequence[Cell]) -> Cut | None:
    left, top, right, bottom = bounding_box(window)
    used = np.flatnonzero(usage)
    xs, ys = places.xs[used] - left, places.ys[used] - top
    outside = np.maximum(np.maximum(-xs, xs - right + left), np.maximum(-ys, ys - bottom + top))
    meets = outside.min(axis=1) <= 0
    bits = np.where(outside <= 1, 1 << np.clip((ys + RIM) * BOX + xs + RIM, 0, BOX * BOX - 2), 0)
    cores, core_of = np.unique(np.bitwise_or.reduce(bits[meets], axis=1), return_inverse=True)
    shifts = np.array([dy * BOX + dx for dx, dy in CONTACT_STEPS[places.puzzle.contact]])

    weights = _weigh(cores, np.bincount(core_of, usage[used[meets]]).astype(float), shifts)
    if weights is None:
        return None
    cores, weights = cores[weights > 0], weights[weights > 0]
    centre = RIM + (right - left) / 2, RIM + (bottom - top) / 2
    outermost_first = sorted(
        range(BOX * BOX - 1), key=lambda b: -np.hypot(b % BOX - centre[0], b // BOX - centre[1])
    )
    _shed_cells(cores, weights, shifts, np.array(outermost_first))

    weights = np.ceil(weights * WEIGHT_UNIT - 0.01)
    capacity, _ = _heaviest_group(cores, weights, shifts, 0)
    if capacity == np.inf:
        return None
    cells = [
        tuple((left + bit % BOX - RIM, top + bit // BOX - RIM) for bit in range(BOX * BOX) if core >> bit & 1)
        for core in cores.tolist()
    ]
    return Cut(tuple(sorted(set(zip(map(int, weights), cells, strict=True)))), int(capacity))


def _weigh(cores: Indices, usage: Reals, shifts: Indices) -> Reals | None:
    """Legal groups enter the program as rows when the weights overload them."""
    solver = new_solver()
    solver.addCols(len(cores), -usage, np.zeros(len(cores)), np.ones(len(cores)), 0, [], [], [])
    for _ in range(MOST_ROUNDS):
        solver.run()
        weights = np.array(solver.getSolution().col_value)
        weights[weights < EPSILON] = 0
        if weights @ usage < LEAST_VIOLATION:
            return None
        faded = weights.copy()
        for attempt in range(GROUPS_PER_ROUND):
            weight, is_member = _heaviest_group(cores, faded, shifts, 0)
            if weight == np.inf:
                return None
            if weight < 1 + EPSILON:
                if attempt == 0:
                    return weights
                break
            members = np.flatnonzero(is_member)
            solver.addRow(-INFINITY, 1, len(members), members, np.ones(len(members)))
            faded[members] /= 2  # so that the next group is a different one
    return None


@allocating_kernel
def _halo(mask: int, shifts: Indices) -> int:
    halo = 0
    for shift in shifts:
        halo |= mask << shift if shift >= 0 else mask >> -shift
    return halo


@allocating_kernel
def _groups(cores: Indices, weights: Reals, shifts: Indices, closed: int) -> tuple[Indices, Reals, Indices]:
    """What one set can hold: each group's cells, its weight, and its parent group with the core added."""
    cells, totals = np.empty(MOST_GROUPS, np.int64), np.empty(MOST_GROUPS)
    origins = np.empty((MOST_GROUPS, 2), np.int64)
    cells[0], totals[0], count = 0, 0.0, 1
    for core in range(len(cores)):
        if weights[core] > 0 and not cores[core] & closed:
            halo = _halo(cores[core], shifts)
            for group in range(count):
                if not cells[group] & halo and count < MOST_GROUPS:
                    cells[count], totals[count] = cells[group] | cores[core], totals[group] + weights[core]
                    origins[count, 0], origins[count, 1] = group, core
                    count += 1
    return cells[:count], totals[:count], origins


@allocating_kernel
def _heaviest_first(totals: Reals) -> Indices:
    """Shell sort: Numba's own argsort takes longer to compile than many runs give this engine."""
    order, gap = np.empty(len(totals), np.int64), 1
    for number in range(len(totals)):
        order[number] = number
    while 9 * gap < len(totals):
        gap = 3 * gap + 1
    while gap:
        for start in range(gap, len(order)):
            moving, slot = order[start], start
            while slot >= gap and totals[order[slot - gap]] < totals[moving]:
                order[slot] = order[slot - gap]
                slot -= gap
            order[slot] = moving
        gap //= 3
    return order


@allocating_kernel
def _heaviest_group(cores: Indices, weights: Reals, shifts: Indices, taken: int) -> tuple[float, Indices]:
    """The most that both sets can hold beside a piece on `taken`; infinity if there is too much to try."""
    cells, totals, origins = _groups(cores, weights, shifts, _halo(taken, shifts))
    other_cells, other_totals, other_origins = _groups(cores, weights, shifts, taken)
    is_member = np.zeros(len(cores), np.int64)
    if len(other_cells) == MOST_GROUPS:
        return np.inf, is_member
    best, best_group, best_other = 0.0, 0, 0
    heaviest_first = _heaviest_first(other_totals)
    for group in range(len(cells)):
        for other in heaviest_first:
            if totals[group] + other_totals[other] <= best:
                break
            if not cells[group] & other_cells[other]:
                best, best_group, best_other = totals[group] + other_totals[other], group, other
    for group, parents in ((best_group, origins), (best_other, other_origins)):
        while group:
            is_member[parents[group, 1]] = 1
            group = parents[group, 0]
    return best, is_member


@allocating_kernel
def _shed_cells(cores: Indices, weights: Reals, shifts: Indices, bits: Indices) -> None:
    for bit in bits:
        for core in range(len(cores)):
            smaller = cores[core] & ~(1 << bit)
            if smaller != 0 and smaller != cores[core]:
                beside, _ = _heaviest_group(cores, weights, shifts, smaller)
                if beside + weights[core] < 1 + EPSILON:
                    cores[core] = smaller
