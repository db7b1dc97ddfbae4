"""The search for any packing, as an engine. docs/methods/cover-search.md explains the method."""

from collections.abc import Iterator

from gridproof.encodings.packing import Packing
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.settings import Settings

BLOCKING = False
MOST_CENTRAL_PLACES = 400_000


def refusal(puzzle: Packing, settings: Settings) -> str | None:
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
    return None


# Numba is slow to import, and `refusal` is asked while a config is being checked.
def load_kernels(puzzle: Packing, settings: Settings) -> None:
    from gridproof.pipeline.engines.cover_search import schedule

    schedule.load_kernels()


def steps(run: Run) -> Iterator[None]:
    from gridproof.pipeline.engines.cover_search import schedule

    assert isinstance(run.puzzle, Packing)
    return schedule.search(run, run.puzzle)
