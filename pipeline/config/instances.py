"""One mapping of keys as an instance, or as the instances of a sweep."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from gridproof.pipeline.config import values
from gridproof.pipeline.config.fields import Fields
from gridproof.pipeline.config.names import safe_name
from gridproof.pipeline.config.presentation import labelled, read_presentation
from gridproof.pipeline.config.settings import READERS, settings_for
from gridproof.pipeline.instance import PRESENTATION_KEYS, Instance, Settings
from gridproof.pipeline.puzzles import PUZZLES, load

READERS_BY_PUZZLE = {name: load(kind.keys) for name, kind in PUZZLES.items()}
PUZZLE_KEYS = dict.fromkeys(key for reader in READERS_BY_PUZZLE.values() for key in reader.KEYS)
KEYS = ("puzzle", *PRESENTATION_KEYS, "sweep", *PUZZLE_KEYS, *READERS)


def build_instance(data: Mapping[str, Any], name: str = "instance", folder: Path = Path()) -> Instance:
    """`folder` is where a relative `seed_file` is looked for."""
    fields = Fields(data, KEYS)
    fields.refuse(["sweep"], "a sweep is many instances; put it under `instances:` in a config")
    return read_instance(fields, name, Path(folder), {})


def with_settings(instance: Instance, changes: Mapping[str, object]) -> Instance:
    """The instance with some settings replaced, each checked as in a config. None changes nothing."""
    checked = settings_for(instance.puzzle, Fields(changes, READERS), {})
    return replace(instance, settings=replace(instance.settings, **checked))


def read_instance(fields: Fields, name: str, folder: Path, defaults: Mapping[str, Any]) -> Instance:
    puzzle = _reader(fields).read_puzzle(fields, folder)
    settings = Settings(**settings_for(puzzle, fields, defaults))
    return Instance(safe_name(name), puzzle, settings, **read_presentation(fields, defaults))


def read_members(fields: Fields, name: str, defaults: Mapping[str, Any]) -> list[Instance]:
    members = _reader(fields).read_sweep(fields)
    settings = Settings(**settings_for(members[0].puzzle, fields, defaults))
    shown = read_presentation(fields, defaults)
    title, shared = shown["title"] or name, {key: shown[key] for key in ("text", "language", "solution")}
    return [
        Instance(
            safe_name(f"{name}-{suffix}"), puzzle, settings, labelled(title, label), sweep=name, **shared
        )
        for suffix, label, puzzle in members
    ]


def _reader(fields: Fields) -> Any:
    name = fields.require("puzzle", values.one_of(list(PUZZLES)), f"choose from {', '.join(PUZZLES)}")
    own = READERS_BY_PUZZLE[name]
    for other, reader in READERS_BY_PUZZLE.items():
        foreign = [key for key in reader.KEYS if key not in own.KEYS]
        fields.refuse(foreign, f"`puzzle: {name}` has no such key; it belongs to `puzzle: {other}`")
    return own
