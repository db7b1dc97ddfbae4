"""The config keys that steer a run and leave the question as it is."""

from dataclasses import dataclass, field, fields
from typing import Annotated, Any, TypeVar

from msgspec import Meta

from gridproof.pipeline.keys import LARGEST, Key, whole, word

Value = TypeVar("Value")

ENGINES = ("auto", "search", "sat", "ilp")
ILP_SOLVERS = ("highs", "cbc")
BEAM_ORDERS = ("auto", "rows", "columns", "halves", "around", "diagonals", "corners", "quadrants")
SCAN_ORDERS = (*BEAM_ORDERS, "priced")
SEARCH_MODES = ("auto", "heuristic", "exhaustive", "estimate")
UP_TO_A_YEAR = Annotated[float, Meta(gt=0, le=365 * 24 * 3600)]
MOST_SHOWN = 100


def _setting(default: Value, form: Any, meaning: str, puzzle: str | None = None) -> Value:
    return field(default=default, metadata={"key": Key(meaning, form, default=default, puzzle=puzzle)})


@dataclass(frozen=True)
class Settings:
    engine: str = _setting("auto", word(ENGINES), "Which engine works. `auto` lets them all take turns.")
    time_limit: float = _setting(60, UP_TO_A_YEAR, "The wall seconds that one run may take, up to a year.")
    random_seed: int = _setting(0, whole(0), "Where the engines' random choices start.")
    threads: int | None = _setting(None, whole(1, 1024), "The cores that a run may use; unset, all.")
    max_positions: int | None = _setting(
        None,
        whole(1),
        "A limit on the search's work. With `engine: search` it replaces the clock, and the run then repeats "
        "exactly on one kind of processor.",
    )
    target: int | None = _setting(
        None, whole(-LARGEST), "Stop at a value this good. Only for an objective that has a value."
    )
    keep: int = _setting(1, whole(1, 10_000), "How many different best answers to store.")
    stop_after: int | None = _setting(
        None, whole(1), "Stop a count at this many answers. `2` asks whether the answer is unique."
    )
    beam_width: int | None = _setting(
        None,
        whole(1, 10**9),
        "The most positions that the beam keeps in a layer. Unset, the beam widens with each pass.",
        "packing",
    )
    search_mode: str = _setting(
        "auto",
        word(SEARCH_MODES),
        "Whether the search looks for good answers, proves, or does both. `estimate`, for a packing, samples "
        "the size of the exhaustive search and does not run it.",
    )
    scan_order: str = _setting(
        "auto", word(SCAN_ORDERS), "The order in which the search fills the board.", "packing"
    )
    symmetry_breaking: bool = _setting(
        True, bool, "`false` makes the engines visit the mirror images of an answer too."
    )
    ilp_solver: str = _setting("highs", word(ILP_SOLVERS), "The solver behind `engine: ilp`.")
    parts: int = _setting(1, whole(1, 10_000), "Split the instance into this many workflow jobs.")
    memory_limit_mb: int = _setting(
        1500, whole(1, 10**8), "The memory that a run may use, with all its processes."
    )
    proof_limit_mb: int = _setting(1000, whole(1, 10**8), "The disk space that a proof may use.")
    size_limit: int = _setting(
        50_000,
        whole(1, 10**6),
        "How many crosses one play may add before it is cut off, which the result then reports.",
        "crosses",
    )
    max_passes: int | None = _setting(None, whole(1), "The beam stops after this many passes.", "packing")

    @property
    def answers_kept(self) -> int:
        """A count that stops early also shows the answers that it met."""
        return max(self.keep, min(self.stop_after or 1, MOST_SHOWN))

    def changed(self) -> dict[str, Any]:
        """The settings that differ from their defaults."""
        return {key: value for key, value in vars(self).items() if value != getattr(Settings, key)}


SETTINGS: dict[str, Key] = {one.name: one.metadata["key"] for one in fields(Settings)}
