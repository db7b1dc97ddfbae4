"""The rules that the 0/1 models state. SAT and ILP refuse any other, which a model would leave out."""

from gridproof.encodings.puzzle import Puzzle, unknown_rule

UNDERSTOOD = {
    "packing": (
        *("lattice: hexagonal", "lattice: triangular", "lattice: cubic", "copies", "merge_reflections"),
        *("given", "cover", "cover: all", "keep_empty", "row_counts", "column_counts", "require"),
        *("blocks", "blocks: rest", "empty: connected", "covered: connected"),
        *("symmetry: central", "symmetry: left-right", "symmetry: top-bottom", "symmetry: diagonal"),
        *("symmetry: half-turn", "symmetry: quarter-turn"),
        *("same_orientation", "r_at_most", "r_at_least", "distances"),
        *("measure: score", "measure: pieces", "measure: covered", "measure: points"),
        *("measure: piece_points", "measure: enclosed", "measure: free_region"),
        *("measure: r", "measure: distance", "measure: touching", "measure: shared_edges"),
    ),
    "crosses": ("final", "symmetry: none", "symmetry: mirror", "symmetry: central", "symmetry: quarter"),
    "growth": ("width", "wraps"),
}


def why_not_modelled(puzzle: Puzzle) -> str | None:
    return unknown_rule(puzzle, UNDERSTOOD[puzzle.kind])
