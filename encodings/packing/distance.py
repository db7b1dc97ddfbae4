"""Three ways to tie the variables "at least k apart" to the places of two twins that can both move."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from gridproof.encodings.grid import EDGE_STEPS, Cell, Shape
from gridproof.encodings.model.constraints import FALSE, Model, Rung
from gridproof.encodings.packing.objectives import DISTANCE, TOUCHING
from gridproof.encodings.packing.places import Places, places_by_spot
from gridproof.encodings.packing.puzzle import Packing

# Pairs of places times thresholds. Beyond this only the halo, which grows with the board, stays small.
LARGEST_TABLE = 1_000_000
COMPASS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


class Needs(NamedTuple):
    """The thresholds k for which a true `far[k]` must be earned, and those for which a false one must."""

    apart: range
    close: range


def link(
    model: Model, puzzle: Packing, own: Places, twin: Places, far: Mapping[int, int], needs: Needs
) -> None:
    if not own or not twin:
        return
    if len(own) * len(twin) * len(far) > LARGEST_TABLE:
        _link_by_halo(model, puzzle, own, twin, far, needs)
    elif model.is_linear:
        # These rows bound the pair's part of r. Where nothing else reads the rungs, they need not be whole.
        if puzzle.weights.keys().isdisjoint((DISTANCE, TOUCHING)):
            model.fractional.update(far.values())
        _cap_by_cells(model, own, twin, [Rung(2 * k - 1, far[k]) for k in needs.apart], needs.apart)
        _floor_by_cells(model, own, twin, far, needs.close)
    else:
        table = _distances(own, twin)
        _link_by_places(model, own, twin, table, far, needs)
        _link_by_places(model, twin, own, table.T, far, needs)


def _distances(shapes: Iterable[Shape], others: Iterable[Shape]) -> np.ndarray:
    """The twin distance of each shape from each of the others: -1 where they overlap."""
    one, two = (np.array([sorted(cells) for cells in group], dtype=np.int32) for group in (shapes, others))
    return np.array([np.abs(cells[:, None, None] - two).sum(axis=3).min(axis=(0, 2)) - 1 for cells in one])


def _link_by_places(
    model: Model, own: Places, twin: Places, table: np.ndarray, far: Mapping[int, int], needs: Needs
) -> None:
    """Each place of a piece leaves its twin only the places at a fitting distance."""
    twin_places, possible = np.array(list(twin.values())), table >= 0
    cases = [(far[k], table >= k) for k in needs.apart] + [
        (-far[k], possible & (table < k)) for k in needs.close
    ]
    for case, fits in cases:
        hopeless = []
        for place, fitting, free in zip(own.values(), fits, possible, strict=True):
            if not fitting.any():
                hopeless.append(place)
            elif (fitting != free).any():
                model.clause(-case, -place, *twin_places[fitting].tolist())
        model.clause(-case, -model.either(hopeless))


def _earned(distances: np.ndarray, thresholds: range) -> np.ndarray:
    """The part of d² that these thresholds stand for."""
    below = thresholds.start - 1
    return np.asarray(np.clip(distances, below, thresholds.stop - 1) ** 2 - below**2)


def _weighted(weights: np.ndarray, places: Places) -> list[Rung]:
    return list(map(Rung, weights.tolist(), places.values()))


def _cap_by_cells(model: Model, own: Places, twin: Places, rungs: list[Rung], apart: range) -> None:
    """One row a cell: d² is at most the twin's squared distance from it, plus what the piece's place can add.

    A place that covers the cell adds nothing, so the row of the piece's nearest cell is exact.
    """
    if not apart:
        return
    table = _earned(_distances(own, twin), apart)
    cells = sorted(frozenset[Cell]().union(*own))
    for from_cell in _earned(_distances((frozenset([cell]) for cell in cells), twin), apart):
        allowance = _weighted(from_cell, twin) + _weighted((table - from_cell).max(axis=1), own)
        model.balance(allowance, rungs)


def _floor_by_cells(model: Model, own: Places, twin: Places, far: Mapping[int, int], close: range) -> None:
    """d² is at least the twin's squared distance from one cell of the piece, which the solver picks."""
    if not close:
        return
    cells = sorted(frozenset[Cell]().union(*own))
    picks = model.variables("nearest", "the cell is a piece's nearest to its twin", cells)
    model.clause(*picks.values())
    covers, rungs = _covers(model, own, cells), [Rung(2 * k - 1, far[k]) for k in close]
    table = _earned(_distances((frozenset([cell]) for cell in cells), twin), close)
    for (cell, pick), from_cell in zip(picks.items(), table, strict=True):
        model.clause(-pick, covers[cell])
        model.balance([*rungs, Rung(int(from_cell.max()), -pick)], _weighted(from_cell, twin))
    if close.start == 1:
        _floor_by_gaps(model, own, twin, [Rung(1, far[k]) for k in close])


def _floor_by_gaps(model: Model, own: Places, twin: Places, distance: list[Rung]) -> None:
    """Implied rows that bite before a cell is picked: d + 1 is at least the gap in any direction."""
    for dx, dy in COMPASS:
        ends = np.array([max(dx * x + dy * y for x, y in cells) + 1 for cells in own])
        starts = np.array([min(dx * x + dy * y for x, y in cells) for cells in twin])
        model.balance(distance + _weighted(ends, own), _weighted(starts, twin))


def _link_by_halo(
    model: Model, puzzle: Packing, own: Places, twin: Places, far: Mapping[int, int], needs: Needs
) -> None:
    """Twins are at least k apart exactly when the twin has no cell within k steps of the piece."""
    grid = [(x, y) for x in range(puzzle.width) for y in range(puzzle.height)]
    halo, twin_covers = _covers(model, own, grid), _covers(model, twin, grid)
    for k, is_far in far.items():
        inner, halo = halo, model.variables("halo", "the cell is within so many steps of a piece", grid)
        for (x, y), is_near in halo.items():
            around = [inner.get((x + dx, y + dy), FALSE) for dx, dy in ((0, 0), *EDGE_STEPS)]
            if needs.close:
                model.clause(-is_near, *around)
            if k in needs.apart:
                for literal in around:
                    model.clause(-literal, is_near)
                model.clause(-is_far, -is_near, -twin_covers[x, y])
        if k in needs.close:
            for cells, place in twin.items():
                model.clause(is_far, -place, *(halo[cell] for cell in sorted(cells)))


def _covers(model: Model, places: Places, grid: Iterable[Cell]) -> dict[Cell, int]:
    places_at = places_by_spot(places, frozenset)
    return {cell: model.either(places_at[cell]) for cell in grid}
