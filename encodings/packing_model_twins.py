"""The distances between twins, and r, in the packing model.

`far[k]` stands for "this pair is at least k apart". As d² = 1 + 3 + ... + (2d - 1), r is a weighted sum of
these. Only the implications that the instance can gain from are stated.
"""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

from gridproof.encodings.grid import EDGE_STEPS, Cell, Shape
from gridproof.encodings.model import FALSE, TRUE, Model, Rung, Total
from gridproof.encodings.packing import Packing, twin_distance

Places = Mapping[Shape, int]

MOST_LISTED_PAIRS = int(os.environ.get("PAIRS", 2500))


class Needs(NamedTuple):
    """The thresholds k for which a true `far[k]` must be earned, and those for which a false one must."""

    apart: range
    close: range


def twin_total(
    model: Model, puzzle: Packing, places: Mapping[tuple[str, int], Places], goal: int | None
) -> Total:
    """State `distances` and the limits on r, and return r."""
    limits = [puzzle.r_at_most, goal if puzzle.objective == "min-r" else None]
    ceiling = min((limit for limit in limits if limit is not None), default=None)
    ladders = []
    for letter in sorted(puzzle.pieces):
        least, most = puzzle.distance_range(letter)
        if ceiling is not None:
            most = min(most, isqrt(max(ceiling, 0)))
        far = _far(model, puzzle, places[letter, 0], places[letter, 1], _needs(puzzle, least, most))
        model.clause(far.get(least, FALSE if least else TRUE))
        model.clause(-far.get(most + 1, FALSE))
        ladders.append([Rung(2 * k - 1, literal) for k, literal in far.items() if k <= most])
    r = Total(ladders)
    if puzzle.r_at_least is not None:
        model.at_least(r, puzzle.r_at_least)
    if puzzle.r_at_most is not None:
        model.at_most(r, puzzle.r_at_most)
    return r


def _needs(puzzle: Packing, least: int, most: int) -> Needs:
    wants_far = puzzle.objective == "max-r" or bool(puzzle.r_at_least)
    wants_close = puzzle.objective == "min-r" or puzzle.r_at_most is not None
    is_capped = most < puzzle.width + puzzle.height - 3
    return Needs(
        apart=range(1, (most if wants_far else min(least, most)) + 1),
        close=range(1 if wants_close else most + 1, most + 1 + is_capped),
    )


def _far(model: Model, puzzle: Packing, upper: Places, lower: Places, needs: Needs) -> dict[int, int]:
    thresholds = range(1, max([0, *needs.apart, *needs.close]) + 1)
    few, many = sorted((upper, lower), key=len)
    if not thresholds:
        return {}
    if puzzle.symmetry == "central":
        distance = {place: twin_distance(cells, puzzle.half_turn(cells)) for cells, place in upper.items()}
    elif len(few) == 1:
        distance = {place: twin_distance(cells, next(iter(few))) for cells, place in many.items()}
    else:
        far = model.variables("far", "two twins are at least this far apart", thresholds)
        for nearer, farther in pairwise(far.values()):
            model.clause(nearer, -farther)
        if len(few) * len(many) <= MOST_LISTED_PAIRS:
            _link_by_places(model, few, many, far, needs)
            _link_by_places(model, many, few, far, needs)
        else:
            _link_by_halo(model, puzzle, few, many, far, needs)
        return far
    # One variable fixes both twins.
    return {k: model.either(place for place, d in distance.items() if d >= k) for k in thresholds}


def _link_by_places(model: Model, own: Places, twin: Places, far: Mapping[int, int], needs: Needs) -> None:
    """Each place of a piece leaves its twin only the places at a fitting distance."""
    too_central, too_remote = defaultdict(list), defaultdict(list)
    for cells, place in own.items():
        distance = {
            other: twin_distance(cells, shape) for shape, other in twin.items() if cells.isdisjoint(shape)
        }
        for k in needs.apart:
            fitting = [other for other, d in distance.items() if d >= k]
            if not fitting:
                too_central[k].append(place)
            elif len(fitting) < len(distance):
                model.clause(-place, -far[k], *fitting)
        for k in needs.close:
            fitting = [other for other, d in distance.items() if d < k]
            if not fitting:
                too_remote[k].append(place)
            elif len(fitting) < len(distance):
                model.clause(-place, far[k], *fitting)
    for k, places in too_central.items():
        model.clause(-far[k], -model.either(places))
    for k, places in too_remote.items():
        model.clause(far[k], -model.either(places))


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
    places_at = defaultdict(list)
    for cells, place in places.items():
        for cell in cells:
            places_at[cell].append(place)
    return {cell: model.either(places_at[cell]) for cell in grid}
