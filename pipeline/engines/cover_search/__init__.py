"""The search for any packing, as an engine. docs/methods/cover-search.md explains the method."""

from collections.abc import Iterator
from math import prod

from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing import SYMMETRIES, Packing
from gridproof.encodings.puzzle import unknown_rule
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.cover_search.demands import Demands
from gridproof.pipeline.engines.cover_search.traits import plane_count
from gridproof.pipeline.engines.memory import search_bytes
from gridproof.pipeline.settings import Settings

BLOCKING = False
MOST_FOLDED_PLACES, MOST_COUNTS, LONGEST_SCAN = 400_000, 1_024, 2**16
FEW_BYTES = 2**24
ON_EVERY_LATTICE = (
    *("lattice: hexagonal", "lattice: triangular", "lattice: cubic", "copies", "merge_reflections"),
    *("given", "cover", "cover: all", "keep_empty", "row_counts", "column_counts", "require"),
    *("measure: score", "measure: pieces", "measure: covered", "measure: points", "measure: piece_points"),
)
ON_SQUARES = (
    *ON_EVERY_LATTICE,
    *(f"symmetry: {name}" for name in SYMMETRIES),
    *("empty: connected", "measure: free_region", "same_orientation", "r_at_most", "r_at_least", "distances"),
    *("measure: r", "measure: distance", "measure: touching", "measure: shared_edges"),
)


def refusal(puzzle: Packing, settings: Settings) -> str | None:
    if reason := unknown_rule(puzzle, ON_SQUARES if puzzle.lattice is SQUARE else ON_EVERY_LATTICE):
        return reason
    if settings.search_mode == "estimate":
        return (
            "`search_mode: estimate` takes one or two plain sets of pieces, with no copies, clues or scores"
        )
    demands = Demands(puzzle)
    if demands.has_choices:
        return "it takes no condition that can hold in several ways, as `any` can"
    if len(demands.counts) > MOST_COUNTS:
        return f"it takes {MOST_COUNTS:,} counts of cells, not {len(demands.counts):,}"
    if prod(side + 2 for side in puzzle.size) > LONGEST_SCAN:
        return "the box round the board has too many cells"
    if puzzle.symmetry != "none":
        places = sum(puzzle.count_places(*kind) for kind in puzzle.stock)
        if places > MOST_FOLDED_PLACES:
            return f"under `symmetry` it takes {MOST_FOLDED_PLACES:,} places of pieces, not {places:,}"
    if (needed := _table_bytes(puzzle)) > max(FEW_BYTES, search_bytes(settings) // 2):
        return (
            f"its tables of moves would take about {needed >> 20:,} MB, which memory_limit_mb does not leave"
        )
    return None


def _table_bytes(puzzle: Packing) -> int:
    """Roughly. Each block of 64 moves has a table of 2 KB for each byte of the window that it reads."""
    shapes = [shape for kind in puzzle.stock for shape in puzzle.orientations(*kind)]
    extent = 2 + max((max(map(max, shape)) for shape in shapes), default=0)
    planes, spans = plane_count(puzzle), sorted(1 + side for side in puzzle.size)
    window = extent * prod(spans[:-1]) * planes // 8
    bytes_read = min(window, extent ** len(spans) * planes // 4, 64 * max(map(len, shapes), default=0))
    return 2 * (len(shapes) // 64 * bytes_read * 2048 + (2 * prod(spans) + len(shapes)) * window)


# Numba is slow to import, and `refusal` is asked while a config is being checked.
def load_kernels(puzzle: Packing, settings: Settings) -> None:
    from gridproof.pipeline.engines.cover_search import schedule

    schedule.load_kernels(puzzle)


def steps(run: Run) -> Iterator[None]:
    from gridproof.pipeline.engines.cover_search import schedule

    assert isinstance(run.puzzle, Packing)
    return schedule.search(run, run.puzzle)
