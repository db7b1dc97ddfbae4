"""The packings that the bitboard search and the dual bound take: those like the championship puzzle."""

from gridproof.encodings.packing import Packing
from gridproof.encodings.packing.placements import LETTERS
from gridproof.encodings.puzzle import unknown_rule

UNDERSTOOD = (
    *("given", "symmetry: central", "same_orientation", "r_at_most", "r_at_least", "distances"),
    *("measure: r", "measure: free_region", "measure: pieces"),
)


def why_not_plain(puzzle: Packing) -> str | None:
    if reason := unknown_rule(puzzle, UNDERSTOOD):
        return reason
    if puzzle.criterion.minimises("pieces"):
        return f"it does not take `objective: {puzzle.objective}`"
    are_joined = all(len(puzzle.lattice.regions(shape)) == 1 for shape in puzzle.shapes.values())
    if puzzle.sets <= 2 and puzzle.has_like_sets and are_joined and LETTERS.issuperset(puzzle.shapes):
        return None
    return "it takes one set or two like sets of joined pieces that are named by letters"
