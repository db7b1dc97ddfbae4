"""The rules and the terms about twins, in the packing model.

`far[k]` stands for "this pair is at least k apart". The distance d is the sum of these, and as
d² = 1 + 3 + ... + (2d - 1), r is a weighted sum. Only the implications that the instance can gain from are
stated.
"""

from collections import Counter
from itertools import pairwise
from math import isqrt

from gridproof.encodings.grid import Shape
from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.model.constraints import FALSE, TRUE, Model, Rung, Total
from gridproof.encodings.packing.distance import Needs, link
from gridproof.encodings.packing.objectives import DISTANCE, TOUCHING, R
from gridproof.encodings.packing.placements import twin_distance
from gridproof.encodings.packing.places import Places, PlacesByPiece, places_by_spot
from gridproof.encodings.packing.puzzle import Packing


def align(model: Model, puzzle: Packing, places: PlacesByPiece) -> None:
    """State `same_orientation`."""
    for name in sorted(puzzle.shapes):
        for shape in puzzle.orientations(name):
            upper, lower = (
                model.either(
                    place
                    for cells, place in places[name, set_index].items()
                    if puzzle.lattice.normalised(cells) == shape
                )
                for set_index in (0, 1)
            )
            model.clause(-upper, lower)
            model.clause(upper, -lower)


def distance_terms(
    model: Model, puzzle: Packing, places: PlacesByPiece, goal: int | None
) -> dict[str, Total]:
    """State `distances`, and return the terms that follow from the twins' distances."""
    limits = [puzzle.r_at_most, goal if puzzle.criterion.minimises(R) else None]
    ceiling = min((limit for limit in limits if limit is not None), default=None)
    ladders = []
    for name in sorted(puzzle.shapes):
        least, most = puzzle.distance_range(name)
        if ceiling is not None:
            most = min(most, isqrt(max(ceiling, 0)))
        far = _far(model, puzzle, places[name, 0], places[name, 1], _needs(puzzle, least, most))
        model.clause(far.get(least, FALSE if least else TRUE))
        model.clause(-far.get(most + 1, FALSE))
        ladders.append({k: literal for k, literal in far.items() if k <= most})
    return {
        R: Total([[Rung(2 * k - 1, literal) for k, literal in far.items()] for far in ladders]),
        DISTANCE: Total([[Rung(1, literal) for literal in far.values()] for far in ladders]),
        TOUCHING: Total.counting(-far.get(1, FALSE) for far in ladders),
    }


def limit_r(model: Model, puzzle: Packing, r: Total) -> None:
    if puzzle.r_at_least is not None:
        model.at_least(r, puzzle.r_at_least)
    if puzzle.r_at_most is not None:
        model.at_most(r, puzzle.r_at_most)


def shared_edges(model: Model, puzzle: Packing, places: PlacesByPiece) -> Total:
    """Twins cannot overlap, so they share an edge exactly when it is on the outline of both."""
    shared = []
    for name in sorted(puzzle.shapes):
        upper, lower = (places_by_spot(places[name, set_index], _outline) for set_index in (0, 1))
        for edge in sorted(upper.keys() & lower.keys()):
            on_upper, on_lower = model.either(upper[edge]), model.either(lower[edge])
            on_both = model.variable("shared", "two twins share this edge")
            model.clause(-on_both, on_upper)
            model.clause(-on_both, on_lower)
            model.clause(on_both, -on_upper, -on_lower)
            shared.append(on_both)
    return Total.counting(shared)


def _outline(cells: Shape) -> Shape:
    sides = Counter(edge for cell in cells for edge in SQUARE.sides([cell]))
    return frozenset(edge for edge, count in sides.items() if count == 1)


def _needs(puzzle: Packing, least: int, most: int) -> Needs:
    weights, sense = puzzle.weights, puzzle.criterion.sense
    gains_from_distance = [weights.get(R, 0), weights.get(DISTANCE, 0), -weights.get(TOUCHING, 0)]
    wants_far = any(sense * gain > 0 for gain in gains_from_distance) or bool(puzzle.r_at_least)
    wants_close = any(sense * gain < 0 for gain in gains_from_distance) or puzzle.r_at_most is not None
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
