"""The packing search, as an engine. docs/methods/bitboard-search.md explains the method."""

from collections.abc import Iterator

from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing import Packing
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.packing_search.bitboards import offsets_of, smallest_size
from gridproof.pipeline.engines.packing_search.kernels.structs import (
    BOARD_SIZES,
    MAX_CELLS,
    MAX_LETTERS,
    MAX_OFFSETS,
)
from gridproof.pipeline.engines.packing_search.schedule import load_kernels, search
from gridproof.pipeline.engines.plain_sets import why_not_plain
from gridproof.pipeline.instance import Settings

__all__ = ["BLOCKING", "load_kernels", "refusal", "steps"]

BLOCKING = False


def refusal(puzzle: Packing, settings: Settings) -> str | None:
    if reason := why_not_plain(puzzle):
        return reason
    if smallest_size(puzzle) is None:
        return "it takes boards up to " + " or ".join(
            f"{columns}x{rows}" for columns, rows in BOARD_SIZES[-2:]
        )
    if len(puzzle.shapes) > MAX_LETTERS or max(map(len, puzzle.shapes.values())) > MAX_CELLS:
        return f"it takes up to {MAX_LETTERS} pieces of up to {MAX_CELLS} cells"
    shapes = [shape for piece in puzzle.shapes.values() for shape in SQUARE.orientations(piece)]
    if len(offsets_of(shapes)) >= MAX_OFFSETS:
        return (
            f"its pieces, laid on top of each other in every orientation, may cover {MAX_OFFSETS - 1} cells"
        )
    return None


def steps(run: Run) -> Iterator[None]:
    assert isinstance(run.puzzle, Packing)
    return search(run, run.puzzle)
