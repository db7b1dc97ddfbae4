"""An instance: a puzzle, how to solve it, and how to present it."""

import hashlib
import json
from dataclasses import asdict, dataclass
from typing import Any

from gridproof.encodings.puzzle import Puzzle
from gridproof.pipeline.settings import Settings as Settings


@dataclass(frozen=True)
class Published:
    """Somebody else's figure, shown beside ours. No engine reads it."""

    value: int | str | None = None
    by: str | None = None
    note: str | None = None


@dataclass(frozen=True)
class Instance:
    """`sweep` is the name of the config entry that this instance is one row of."""

    name: str
    puzzle: Puzzle
    settings: Settings = Settings()
    title: str | None = None
    published: Published | None = None
    sweep: str | None = None

    def describe(self) -> dict[str, Any]:
        """Plain data that loads as this instance again, with no file beside it."""
        data = self.puzzle.describe() | self.settings.changed()
        if self.title is not None:
            data["title"] = self.title
        if self.published is not None:
            data["published"] = {k: v for k, v in asdict(self.published).items() if v is not None}
        return data

    @property
    def hash(self) -> str:
        """Changes when anything that an engine reads changes."""
        return digest([self.puzzle.describe(), self.settings.hashed()])

    @property
    def puzzle_hash(self) -> str:
        """Changes only with the question: answers and bounds carry over while it stays the same."""
        return digest(self.puzzle.describe())


def canonical_json(data: object) -> str:
    return json.dumps(data, sort_keys=True, separators=(",", ":"))


def digest(data: object) -> str:
    return hashlib.sha256(canonical_json(data).encode()).hexdigest()
