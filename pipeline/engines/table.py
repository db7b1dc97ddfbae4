"""Finding an engine. A module is imported only when it is needed, since most are slow to load."""

from collections.abc import Iterator
from importlib import import_module
from typing import Protocol, cast

from gridproof.encodings.puzzle import Puzzle
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.instance import Settings
from gridproof.pipeline.puzzles import PUZZLES


class Engine(Protocol):
    """A module that follows the contract."""

    __name__: str
    BLOCKING: bool

    def refusal(self, puzzle: Puzzle, settings: Settings) -> str | None: ...

    def steps(self, run: Run) -> Iterator[None]: ...


def load_engine(name: str, puzzle: Puzzle) -> Engine:
    return cast(Engine, import_module(PUZZLES[puzzle.kind].engines.get(name, ".absent"), __package__))
