"""One mapping of keys as an instance, or as the instances of a sweep."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from gridproof.pipeline.config import presentation
from gridproof.pipeline.config.fields import Fields
from gridproof.pipeline.config.names import safe_name
from gridproof.pipeline.config.settings import settings_for
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.keys import Key, word
from gridproof.pipeline.puzzles import PUZZLES, load
from gridproof.pipeline.settings import SETTINGS, Settings

READERS_BY_PUZZLE = {name: load(kind.keys) for name, kind in PUZZLES.items()}
PUZZLE_KEY = {
    "puzzle": Key("Required: the kind of puzzle.", word(PUZZLES), hint=f"choose from {', '.join(PUZZLES)}")
}
OWN_KEYS = {name: key for reader in READERS_BY_PUZZLE.values() for name, key in reader.KEYS.items()}
KEYS = PUZZLE_KEY | presentation.KEYS | OWN_KEYS | SETTINGS


def build_instance(data: Mapping[str, Any], name: str = "instance", folder: Path = Path()) -> Instance:
    """`folder` is where a relative `seed_file` is looked for."""
    fields = Fields(data, KEYS)
    fields.refuse(["sweep"], "a sweep is many instances; put it under `instances:` in a config")
    return read_instance(fields, name, Path(folder), {})


def with_settings(instance: Instance, changes: Mapping[str, object]) -> Instance:
    """The instance with some settings replaced, each checked as in a config. None changes nothing."""
    checked = settings_for(instance.puzzle, Fields(changes, SETTINGS), {})
    return replace(instance, settings=replace(instance.settings, **checked))


def read_instance(fields: Fields, name: str, folder: Path, defaults: Mapping[str, Any]) -> Instance:
    reader = _reader(fields)
    puzzle = reader.read_puzzle(fields.under(reader.KEYS), folder)
    settings = Settings(**settings_for(puzzle, fields, defaults))
    return Instance(safe_name(name), puzzle, settings, **presentation.read(fields, defaults))


def read_members(fields: Fields, name: str, defaults: Mapping[str, Any]) -> list[Instance]:
    reader = _reader(fields)
    members = reader.read_sweep(fields.under(reader.KEYS))
    settings = Settings(**settings_for(members[0].puzzle, fields, defaults))
    shown = presentation.read(fields, defaults)
    title, _ = shown.pop("title", name), shown.pop("published", None)
    return [
        Instance(
            safe_name(f"{name}-{suffix}"),
            puzzle,
            settings,
            presentation.labelled(title, label),
            sweep=name,
            **shown,
        )
        for suffix, label, puzzle in members
    ]


def _reader(fields: Fields) -> Any:
    name = fields.read("puzzle")
    own = READERS_BY_PUZZLE[name]
    for other, reader in READERS_BY_PUZZLE.items():
        foreign = [key for key in reader.KEYS if key not in own.KEYS]
        fields.refuse(foreign, f"`puzzle: {name}` has no such key; it belongs to `puzzle: {other}`")
    return own
