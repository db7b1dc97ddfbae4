"""Reading the settings, and refusing those that do not fit the puzzle."""

from collections.abc import Mapping
from typing import Any

from gridproof.encodings.puzzle import NO_VALUE, Puzzle
from gridproof.pipeline.config.fields import Fields
from gridproof.pipeline.settings import SETTINGS


def settings_for(puzzle: Puzzle, fields: Fields, defaults: Mapping[str, Any]) -> dict[str, Any]:
    """An instance's own key must fit its puzzle. A default that does not fit is meant for other instances."""
    own = fields.under(SETTINGS).stated()
    for key, value in own.items():
        if cause := _misfit(key, value, puzzle):
            fields.refuse([key], cause)
    fitting = {
        key: value for key, value in defaults.items() if key in SETTINGS and not _misfit(key, value, puzzle)
    }
    return fitting | own


def _misfit(key: str, value: object, puzzle: Puzzle) -> str | None:
    if SETTINGS[key].puzzle not in (None, puzzle.kind):
        return f"this key is for `puzzle: {SETTINGS[key].puzzle}` only"
    if (key, value) == ("search_mode", "estimate") and puzzle.kind != "packing":
        return "`estimate` is for `puzzle: packing` only"
    if key == "target" and puzzle.criterion.sense == NO_VALUE:
        return f"`objective: {puzzle.objective}` has no value to aim at"
    if key == "stop_after" and not puzzle.criterion.counts:
        return "this key is for `objective: count` only; `keep` stores several best answers"
    return None
