"""The distances between twins, and r, in the packing model.

`far[k]` stands for "this pair is at least k apart". As d² = 1 + 3 + ... + (2d - 1), r is a weighted sum of
these. Only the implications that the instance can gain from are stated.
"""

from collections.abc import Mapping
from itertools import pairwise
from math import isqrt

from gridproof.encodings.model.constraints import FALSE, TRUE, Model, Rung, Total
from gridproof.encodings.packing.distance import Needs, Places, link
from gridproof.encodings.packing.objectives import R
from gridproof.encodings.packing.placements import twin_distance
from gridproof.encodings.packing.puzzle import Packing


def twin_total(
    model: Model, puzzle: Packing, places: Mapping[tuple[str, int], Places], goal: int | None
) -> Total:
    """State `distances` and the limits on r, and return r."""
    limits = [puzzle.r_at_most, goal if puzzle.criterion.minimises(R) else None]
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
    wants_far = puzzle.criterion.maximises(R) or bool(puzzle.r_at_least)
    wants_close = puzzle.criterion.minimises(R) or puzzle.r_at_most is not None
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
        link(model, puzzle, few, many, far, needs)
        return far
    # One variable fixes both twins.
    return {k: model.either(place for place, d in distance.items() if d >= k) for k in thresholds}
