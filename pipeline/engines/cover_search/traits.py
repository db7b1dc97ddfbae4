"""What a puzzle's rules mean for the search. Importing this loads neither NumPy nor Numba."""

from collections import defaultdict
from math import factorial, prod

from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing import Packing
from gridproof.encodings.packing.conditions import Count, atoms
from gridproof.encodings.packing.objectives import FREE_REGION, TWIN_TERMS
from gridproof.pipeline.engines.cover_search import tuning
from gridproof.pipeline.engines.cover_search.demands import Demands

Kind = tuple[str, int]
"""A piece's name and set."""


def plane_count(puzzle: Packing) -> int:
    """The bits that a position keeps for a cell: one, and one more for each set that must keep apart."""
    return 1 if puzzle.contact == "any" else 1 + puzzle.sets


def watches_regions(puzzle: Packing) -> bool:
    return puzzle.empty == "connected" or puzzle.criterion.measure == FREE_REGION


def limits_r(puzzle: Packing) -> bool:
    return puzzle.r_at_most is not None or puzzle.r_at_least is not None


def has_twin_rules(puzzle: Packing) -> bool:
    """Whether it matters where a piece lies from its twin."""
    has_terms = any(term in puzzle.weights for term in TWIN_TERMS)
    return bool(has_terms or puzzle.same_orientation or puzzle.distances or limits_r(puzzle))


def namesakes(puzzle: Packing) -> list[list[Kind]]:
    """The groups of single pieces that differ in nothing but their names."""
    if has_twin_rules(puzzle) or puzzle.symmetry != "none":
        return []
    given, alike = {piece.key for piece in puzzle.given}, defaultdict(list)
    named = {atom.name if isinstance(atom, Count) else atom.placement.name for atom in atoms(puzzle.require)}
    for kind, piece in puzzle.stock.items():
        if piece.most == 1 and kind not in given and piece.name not in named:
            shapes, points = frozenset(puzzle.orientations(*kind)), puzzle.piece_points.get(piece.name, 0)
            alike[piece.set_index, piece.least, shapes, points].append(kind)
    return [kinds for kinds in alike.values() if len(kinds) > 1]


def suits_tight_walk(puzzle: Packing) -> bool:
    """Whether it is an exact cover of moderate size. On squares the scan is faster."""
    if puzzle.lattice is SQUARE or puzzle.contact != "any" or puzzle.criterion.sense:
        return False
    if len(puzzle.board) > tuning.MOST_TIGHT_CELLS or Demands(puzzle).counts:
        return False
    places = len(puzzle.board) + sum(puzzle.count_places(*kind) for kind in puzzle.stock)
    if places > tuning.MOST_TIGHT_PLACES:
        return False
    exchanges = prod(factorial(len(sets)) for sets in puzzle.symmetries.like_sets)
    return places * exchanges * len(puzzle.symmetries.motions) <= tuning.MOST_PLACE_IMAGES
