"""Symmetry breaking in the packing model.

Read the places' variables as a word, with true before false. Of a layout's images the model keeps the one
with the earliest word, and perhaps others.
"""

from itertools import islice, pairwise, product

from gridproof.encodings.model.constraints import Model
from gridproof.encodings.packing.placements import Placement
from gridproof.encodings.packing.places import PlacesByPiece
from gridproof.encodings.packing.puzzle import Packing
from gridproof.encodings.packing.stock import PieceKey
from gridproof.encodings.packing.symmetry import Symmetry

LONGEST_WORD = 400  # later variables seldom decide a comparison, and each costs three clauses


def keep_first_images(model: Model, puzzle: Packing, places: PlacesByPiece, lead: PieceKey | None) -> None:
    """The word begins with the places of `lead`, a piece without copies, if there is one."""
    motions, like_sets = puzzle.symmetries.motions, puzzle.symmetries.like_sets
    word = [Placement(*key, cells) for key in places if key != lead for cells in places[key]]
    swaps = [motions[0].swapping(*pair) for group in like_sets for pair in pairwise(group)]
    if lead is None:
        for symmetry in (*motions[1:], *swaps):
            _compare(model, places, word, symmetry)
        return
    # Only one of the lead's places is true, so those that a motion takes to an earlier one are simply false.
    keeping_lead = [motion for motion in motions if motion.key(lead) == lead]
    rank = {cells: number for number, cells in enumerate(places[lead])}
    firsts = []
    for cells, place in places[lead].items():
        if any(rank[motion.cells(cells)] < rank[cells] for motion in keeping_lead):
            model.clause(-place)
        else:
            firsts.append(Placement(*lead, cells))
    like_the_lead = next(group for group in like_sets if lead[1] in group)
    for motion, set_index in product(motions, like_the_lead):
        if (symmetry := motion.swapping(lead[1], set_index)).key(lead) != lead:
            _compare(model, places, firsts, symmetry)
    for swap in swaps:
        if swap.key(lead) == lead:
            _compare(model, places, word, swap)


def _compare(model: Model, places: PlacesByPiece, word: list[Placement], symmetry: Symmetry) -> None:
    pairs = ([places[one.key][one.cells] for one in (own, symmetry(own))] for own in word)
    moved = list(islice(((place, image) for place, image in pairs if place != image), LONGEST_WORD))
    model.no_later_than([place for place, _ in moved], [image for _, image in moved])
