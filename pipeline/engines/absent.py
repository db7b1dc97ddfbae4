"""Stands in for an engine that has no method for a puzzle."""

from collections.abc import Iterator

from gridproof.encodings.puzzle import Puzzle
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.errors import EngineError
from gridproof.pipeline.instance import Settings

BLOCKING = False


def refusal(puzzle: Puzzle, settings: Settings) -> str:
    return f"It has no method for `puzzle: {puzzle.kind}`"


def steps(run: Run) -> Iterator[None]:
    raise EngineError(refusal(run.puzzle, run.settings))
