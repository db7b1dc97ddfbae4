"""The search for any packing, as an engine. docs/methods/cover-search.md explains the method."""

from collections.abc import Iterator

from gridproof.encodings.packing import Packing
from gridproof.encodings.puzzle import unknown_rule
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.cover_search.traits import plane_count
from gridproof.pipeline.engines.memory import search_bytes
from gridproof.pipeline.settings import Settings

BLOCKING = False
MOST_CENTRAL_PLACES = 400_000
FEW_BYTES = 2**24
UNDERSTOOD = (
    *(
        "copies",
        "merge_reflections",
        "given",
        "cover",
        "cover: all",
        "keep_empty",
        "row_counts",
        "column_counts",
    ),
    *("empty: connected", "symmetry: central", "same_orientation", "r_at_most", "r_at_least", "distances"),
    *("measure: score", "measure: free_region", "measure: pieces", "measure: covered", "measure: points"),
    *("measure: r", "measure: distance", "measure: touching", "measure: shared_edges"),
)


def refusal(puzzle: Packing, settings: Settings) -> str | None:
    if reason := unknown_rule(puzzle, UNDERSTOOD):
        return reason
    if settings.search_mode == "estimate":
        return (
            "`search_mode: estimate` takes one or two plain sets of pieces, with no copies, clues or scores"
        )
    if puzzle.symmetry == "central":
        places = sum(puzzle.count_places(*kind) for kind in puzzle.stock)
        if places > MOST_CENTRAL_PLACES:
            return (
                f"under `symmetry: central` it takes {MOST_CENTRAL_PLACES:,} places of pieces, not {places:,}"
            )
    if (needed := _table_bytes(puzzle)) > max(FEW_BYTES, search_bytes(settings) // 2):
        return (
            f"its tables of moves would take about {needed >> 20:,} MB, which memory_limit_mb does not leave"
        )
    return None


def _table_bytes(puzzle: Packing) -> int:
    """Roughly. Each block of 64 moves has a table of 2 KB for each byte of the window that it reads."""
    shapes = [shape for kind in puzzle.stock for shape in puzzle.orientations(*kind)]
    extent = 2 + max((max(map(max, shape)) for shape in shapes), default=0)
    planes = plane_count(puzzle)
    window = extent * (1 + min(puzzle.width, puzzle.height)) * planes // 8
    bytes_read = min(window, extent**2 * planes // 4, 64 * max(map(len, shapes), default=0))
    return 2 * (len(shapes) // 64 * bytes_read * 2048 + (2 * len(puzzle.board) + len(shapes)) * window)


# Numba is slow to import, and `refusal` is asked while a config is being checked.
def load_kernels(puzzle: Packing, settings: Settings) -> None:
    from gridproof.pipeline.engines.cover_search import schedule

    schedule.load_kernels()


def steps(run: Run) -> Iterator[None]:
    from gridproof.pipeline.engines.cover_search import schedule

    assert isinstance(run.puzzle, Packing)
    return schedule.search(run, run.puzzle)
