"""A first answer, grown from a partial layout."""

from collections import Counter
from collections.abc import Iterator

from gridproof.encodings.packing import Packing
from gridproof.encodings.packing.objectives import COVERED
from gridproof.encodings.packing.stock import PieceSet
from gridproof.pipeline.engines.neighbourhoods.walk import Walk
from gridproof.pipeline.engines.neighbourhoods.zones import Layout


def grow(walk: Walk) -> Iterator[None]:
    """Cover ever more cells until nothing is missing, and then mend the layout to meet the other rules."""
    puzzle = walk.puzzle
    partial = Walk(walk.run, _relaxed(puzzle), lambda layout, solver: _covered(layout), walk.random)
    while not _is_complete(puzzle, partial.layout) and partial.step():
        yield
    walk.move_to(partial.layout, None)
    while walk.step():
        yield


def _relaxed(puzzle: Packing) -> Packing:
    """Only those rules that still hold when a piece is taken away. The value is the covered area."""
    copies: list[dict[str, tuple[int, int]]] = [{} for _ in puzzle.piece_sets]
    given = Counter(piece.key for piece in {image for one in puzzle.given for image in puzzle.orbit(one)})
    for key, piece in puzzle.stock.items():
        # Unless there are cells to be covered, a spare copy could only be in the way.
        most = piece.most if puzzle.must_cover else max(piece.least, given[key])
        copies[piece.set_index][piece.name] = (0, most)
    return Packing(
        "max-score",
        puzzle.size,
        puzzle.board,
        tuple(PieceSet(one_set.pieces, own) for one_set, own in zip(puzzle.piece_sets, copies, strict=True)),
        lattice=puzzle.lattice,
        contact=puzzle.contact,
        turns=puzzle.turns,
        given=puzzle.given,
        keep_empty=puzzle.board - puzzle.usable,
        symmetry=puzzle.symmetry,
        score={COVERED: 1},
    )


def _covered(layout: Layout) -> int:
    return sum(len(piece.cells) for piece in layout)


def _is_complete(puzzle: Packing, layout: Layout) -> bool:
    copies = Counter(piece.key for piece in layout)
    has_every_piece = all(copies[key] >= piece.least for key, piece in puzzle.stock.items())
    return has_every_piece and not puzzle.must_cover.difference(*(piece.cells for piece in layout))
