"""Symmetry breaking in the packing model: constraints that at least one image of every layout meets."""

from dataclasses import replace
from itertools import islice, pairwise

from gridproof.encodings.model.constraints import Model
from gridproof.encodings.packing.placements import Placement
from gridproof.encodings.packing.places import PlacesByPiece
from gridproof.encodings.packing.puzzle import Packing
from gridproof.encodings.packing.symmetry import Symmetry, like_sets, motions, symmetries

SWAP_BUCKETS = 24
LONGEST_WORD = 400


def hold_anchor(model: Model, puzzle: Packing, places: PlacesByPiece, anchor: tuple[str, int]) -> None:
    """With one or two sets: keep an image in which the anchor, a single piece, takes the earliest place."""
    name, colour = anchor
    group = [symmetry for symmetry in symmetries(puzzle) if anchor not in symmetry.names]
    own = places[anchor]
    rank = {cells: number for number, cells in enumerate(own)}

    def earliest_image(piece: Placement) -> int:
        images = (symmetry(piece) for symmetry in group)
        return min((rank[image.cells] for image in images if image.colour == colour), default=len(rank))

    leaders = []
    for cells, place in own.items():
        if earliest_image(Placement(name, colour, cells)) < rank[cells]:
            model.clause(-place)
        else:
            leaders.append(cells)
    if any(symmetry.swaps_sets for symmetry in group):
        twins = places[name, 1 - colour]
        twin_rank = {place: earliest_image(Placement(name, 1 - colour, c)) for c, place in twins.items()}
        # Comparing ranks at a few cuts only keeps the constraint small on large boards.
        for cut in leaders[:: len(leaders) // SWAP_BUCKETS + 1]:
            late = model.either(own[cells] for cells in leaders if rank[cells] >= rank[cut])
            twin_early = model.either(place for place, at in twin_rank.items() if at < rank[cut])
            model.clause(-late, -twin_early)


def keep_first_images(model: Model, puzzle: Packing, places: PlacesByPiece) -> None:
    """Read the variables as a word: no motion, and no swap of two like sets, may give an earlier one."""
    identity, *others = motions(puzzle)
    swaps = (_swap(identity, *pair) for group in like_sets(puzzle) for pair in pairwise(group))
    for symmetry in (*others, *swaps):
        images = ((place, symmetry(Placement(*key, c))) for key in places for c, place in places[key].items())
        pairs = ((place, places[image.key][image.cells]) for place, image in images)
        moved = list(islice(((place, image) for place, image in pairs if place != image), LONGEST_WORD))
        model.no_later_than([place for place, _ in moved], [image for _, image in moved])


def _swap(identity: Symmetry, one: int, other: int) -> Symmetry:
    colours = list(identity.colours)
    colours[one], colours[other] = other, one
    return replace(identity, colours=tuple(colours))
