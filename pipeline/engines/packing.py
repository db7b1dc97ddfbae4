"""The `search` engine for packings: the bitboard search where it is at home, and else the cover search."""

import math
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from gridproof.encodings.packing import Packing
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.cover_search.traits import has_twin_rules, namesakes
from gridproof.pipeline.engines.plain_sets import why_not_plain
from gridproof.pipeline.settings import Settings

BLOCKING = False
BITBOARD_SEARCH, COVER_SEARCH = ".packing_search", ".cover_search"
# Past these the bitboard search is better: it sees dead ends earlier, and estimates what it cannot finish.
NEARLY_ALL, FEW_FRONTIERS = 0.9, 10**10


def refusal(puzzle: Packing, settings: Settings) -> str | None:
    reason: str | None = chosen_search(puzzle, settings).refusal(puzzle, settings)
    return reason


def load_kernels(puzzle: Packing, settings: Settings) -> None:
    chosen_search(puzzle, settings).load_kernels(puzzle, settings)


def steps(run: Run) -> Iterator[None]:
    assert isinstance(run.puzzle, Packing)
    work: Iterator[None] = chosen_search(run.puzzle, run.settings).steps(run)
    return work


def chosen_search(puzzle: Packing, settings: Settings) -> Any:
    """The module of a search. The other is not imported, unless its refusal decides the choice."""
    if not why_not_plain(puzzle) and (_asks_for_bitboards(settings) or not _positions_merge(puzzle)):
        bitboard_search = import_module(BITBOARD_SEARCH, __package__)
        if settings.search_mode == "estimate" or bitboard_search.refusal(puzzle, settings) is None:
            return bitboard_search
    return import_module(COVER_SEARCH, __package__)


def _asks_for_bitboards(settings: Settings) -> bool:
    """These steer its beam, and the stored parts of a split run merge only with parts of the same search."""
    steers_beam = settings.beam_width or settings.max_passes or settings.scan_order != "auto"
    return bool(steers_beam or settings.parts > 1 or settings.search_mode in ("estimate", "heuristic"))


def _positions_merge(puzzle: Packing) -> bool:
    """Whether many ways lead to one position, which the cover search then visits once."""
    if has_twin_rules(puzzle) or puzzle.symmetry != "none":
        return False
    if namesakes(puzzle):
        return True
    return puzzle.criterion.counts and (_is_nearly_a_tiling(puzzle) or _frontiers(puzzle) <= FEW_FRONTIERS)


def _is_nearly_a_tiling(puzzle: Packing) -> bool:
    covered = sum(len(piece.shape) for piece in puzzle.stock.values())
    return puzzle.sets == 1 and puzzle.contact == "any" and covered >= NEARLY_ALL * len(puzzle.board)


def _frontiers(puzzle: Packing) -> int:
    """Roughly, and far too many: the ways in which the pieces can lie across a line through the board."""
    across = min(puzzle.width, puzzle.height)
    return math.prod(
        len(puzzle.orientations(*kind)) * len(piece.shape) * across // 2
        for kind, piece in puzzle.stock.items()
    )
