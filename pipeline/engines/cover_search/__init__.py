"""The search for any packing, as an engine. docs/methods/cover-search.md explains the method."""

from collections.abc import Iterator
from contextlib import closing

from gridproof.encodings.packing import Packing
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.settings import Settings

BLOCKING = False


def refusal(puzzle: Packing, settings: Settings) -> str | None:
    from gridproof.pipeline.engines.cover_search.limits import refusal

    return refusal(puzzle, settings)


def steps(run: Run) -> Iterator[None]:
    from gridproof.pipeline.engines.cover_search.schedule import search

    assert isinstance(run.puzzle, Packing)
    return search(run, run.puzzle)
