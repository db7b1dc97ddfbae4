"""Three ways to meet one layout in place of several. A move's weight says how many it stands for."""

from collections import defaultdict
from dataclasses import replace
from math import factorial
from typing import NamedTuple

from gridproof.encodings.packing import Placement
from gridproof.encodings.packing.symmetry import Symmetry
from gridproof.pipeline.engines.cover_search.moves import Move, MoveList, places_of
from gridproof.pipeline.engines.cover_search.traits import Kind, namesakes


class Hold(NamedTuple):
    """The piece that keeps to one of each class of its places, and the symmetries that make the classes."""

    lead: Kind | None
    group: list[Symmetry]


def order_namesakes(listing: MoveList) -> MoveList:
    """Single pieces with one shape and several names are used in the order of the names."""
    comes_after: dict[Kind, Kind] = {}
    unused: dict[Kind, int] = {}
    for kinds in namesakes(listing.puzzle):
        comes_after.update(zip(kinds[1:], kinds, strict=False))
        unused.update(zip(kinds, range(len(kinds), 0, -1), strict=True))
    moves = [
        move._replace(weight=unused[move.kind]) if move.kind in unused else move for move in listing.moves
    ]
    return replace(listing, moves=moves, comes_after=comes_after)


def order_like_sets(listing: MoveList, hold: Hold) -> MoveList:
    """Sets that can change places get their first pieces in order. The lead piece's set stays out of it."""
    puzzle, factor = listing.puzzle, 1
    begins_after: dict[int, int] = {}
    never_empty = {piece.set_index for piece in puzzle.stock.values() if piece.least}
    for group in puzzle.symmetries.like_sets if puzzle.symmetry == "none" else ():
        set_indices = [set_index for set_index in group if not hold.lead or set_index != hold.lead[1]]
        if never_empty.issuperset(set_indices) or not puzzle.criterion.counts:
            begins_after.update(zip(set_indices[1:], set_indices, strict=False))
            factor *= factorial(len(set_indices))
    return replace(listing, begins_after=begins_after, factor=factor)


def choose_hold(listing: MoveList) -> Hold:
    """The single piece with the largest group, and of those the fewest places."""
    puzzle, group, by_kind = listing.puzzle, listing.puzzle.symmetries.motions, listing.by_kind()
    barred = {piece.key for piece in listing.demands.placed} | {
        *listing.comes_after,
        *listing.comes_after.values(),
    }
    holds = [
        Hold(kind, [motion for motion in group if motion(Placement(*kind, frozenset())).key == kind])
        for kind, piece in puzzle.stock.items()
        if piece.least == piece.most == 1 and kind not in barred and puzzle.symmetry == "none"
    ]

    def merit(hold: Hold) -> tuple[int, int]:
        assert hold.lead
        return len(hold.group), -sum(move.starts.bit_count() for move in by_kind[hold.lead])

    return max((hold for hold in holds if len(hold.group) > 1), key=merit, default=Hold(None, group[:1]))


def held(listing: MoveList, hold: Hold) -> MoveList:
    """The lead piece keeps the place of each class that the scan reaches first."""
    if hold.lead is None:
        return listing
    seen: set[Placement] = set()
    starts: dict[Move, int] = defaultdict(int)
    for move, start in sorted(places_of(listing.by_kind()[hold.lead]), key=lambda place: place[1]):
        (placement,) = move.placements(listing.scan, start)
        if placement not in seen:
            seen.update(images := {motion(placement) for motion in hold.group})
            starts[move._replace(weight=len(images))] |= 1 << start
    others = [move for move in listing.moves if move.kind != hold.lead]
    return replace(listing, moves=others + [move._replace(starts=bits) for move, bits in starts.items()])
