"""Which question a piece of stored work is about. Each is named by a digest."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from gridproof.pipeline.instance import PRESENTATION_KEYS, digest
from gridproof.pipeline.results.fields import Division, Result

# These change neither the tree of an exhaustive search nor how it is divided among parts.
FREE_SETTINGS = (
    *("time_limit", "threads", "max_positions", "memory_limit_mb", "proof_limit_mb", "target"),
    *("random_seed", "beam_width", "max_passes", "ilp_solver"),
)


def tree_keys(described: Mapping[str, Any]) -> dict[str, Any]:
    """Of a described instance, all that may change which work there is, and in what order."""
    free = (*FREE_SETTINGS, *PRESENTATION_KEYS)
    # `auto`, the default, runs the same search.
    return {
        key: one for key, one in described.items() if key not in free and (key, one) != ("engine", "search")
    }


def tree_question(described: Mapping[str, Any], part: Mapping[str, int] | None = None) -> str:
    """A saved search and a part's claim speak of one tree, and of one share of it."""
    return digest([tree_keys(described), part])


def question_of(result: Result) -> str:
    """A whole result speaks of its puzzle, under any settings."""
    return tree_question(result["instance"], result["part"]) if "part" in result else result["puzzle_hash"]


def same_division(results: Iterable[Result]) -> bool:
    """Whether no two of them say that the work was divided differently."""
    divisions = {msgspec.convert(result["cover"], Division) for result in results if "cover" in result}
    return len(divisions) <= 1
