"""An instance: a puzzle, how to solve it, and how to present it."""

import hashlib
import json
from dataclasses import asdict, dataclass
from typing import Any

from gridproof.encodings.puzzle import Puzzle

ENGINES = ("auto", "search", "sat", "ilp")
ILP_SOLVERS = ("highs", "cbc")
SCAN_ORDERS = ("auto", "rows", "columns", "halves", "around", "diagonals", "corners", "quadrants")
SEARCH_MODES = ("auto", "heuristic", "exhaustive", "estimate")
MOST_SHOWN = 100
# A hash leaves these settings out while they are unset, so that results stored without them stay current.
HASHED_ONLY_WHEN_SET = ("max_passes",)


@dataclass(frozen=True)
class Settings:
    """The keys that steer a run and leave the question as it is. Each field is a config key."""

    engine: str = "auto"
    time_limit: float = 60
    random_seed: int = 0
    threads: int | None = None  # None: every core
    max_positions: int | None = None  # when set, the search ignores the clock
    target: int | None = None
    keep: int = 1
    stop_after: int | None = None
    beam_width: int | None = None
    search_mode: str = "auto"
    scan_order: str = "auto"
    symmetry_breaking: bool = True
    ilp_solver: str = "highs"
    parts: int = 1
    memory_limit_mb: int = 1500
    proof_limit_mb: int = 1000
    size_limit: int = 50_000  # crosses that one play may add before its growth is cut off
    max_passes: int | None = None

    @property
    def answers_kept(self) -> int:
        """A count that stops early also shows the answers that it met."""
        return max(self.keep, min(self.stop_after or 1, MOST_SHOWN))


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
        defaults = asdict(Settings())
        data = self.puzzle.describe() | {k: v for k, v in asdict(self.settings).items() if v != defaults[k]}
        if self.title is not None:
            data["title"] = self.title
        if self.published is not None:
            data["published"] = {k: v for k, v in asdict(self.published).items() if v is not None}
        return data

    @property
    def hash(self) -> str:
        """Changes when anything that an engine reads changes."""
        settings = {
            key: value
            for key, value in asdict(self.settings).items()
            if key not in HASHED_ONLY_WHEN_SET or value != getattr(Settings, key)
        }
        return digest([self.puzzle.describe(), settings])

    @property
    def puzzle_hash(self) -> str:
        """Changes only with the question: answers and bounds carry over while it stays the same."""
        return digest(self.puzzle.describe())


def canonical_json(data: object) -> str:
    return json.dumps(data, sort_keys=True, separators=(",", ":"))


def digest(data: object) -> str:
    return hashlib.sha256(canonical_json(data).encode()).hexdigest()
