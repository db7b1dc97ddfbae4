"""One mapping of keys as an instance, or as the instances of a sweep."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from gridproof.encodings.puzzle import Puzzle
from gridproof.pipeline.config import crosses_keys, growth_keys, packing_keys, values
from gridproof.pipeline.config.fields import Fields
from gridproof.pipeline.config.names import safe_name
from gridproof.pipeline.config.settings import READERS, settings_for
from gridproof.pipeline.config.sweeps import Member
from gridproof.pipeline.instance import Instance, Published, Settings


class Kind(NamedTuple):
    keys: tuple[str, ...]
    read_puzzle: Callable[[Fields, Path], Puzzle]
    read_sweep: Callable[[Fields], list[Member]]


KINDS = {
    "crosses": Kind(crosses_keys.KEYS, crosses_keys.read_puzzle, crosses_keys.read_sweep),
    "packing": Kind(packing_keys.KEYS, packing_keys.read_puzzle, packing_keys.read_sweep),
    "growth": Kind(growth_keys.KEYS, growth_keys.read_puzzle, growth_keys.read_sweep),
}
PUZZLE_KEYS = dict.fromkeys(key for kind in KINDS.values() for key in kind.keys)
KEYS = ("puzzle", "title", "published", "sweep", *PUZZLE_KEYS, *READERS)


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
    puzzle = _kind(fields).read_puzzle(fields, folder)
    settings = Settings(**settings_for(puzzle, fields, defaults))
    return Instance(safe_name(name), puzzle, settings, *read_presentation(fields))


def read_members(fields: Fields, name: str, defaults: Mapping[str, Any]) -> list[Instance]:
    members = _kind(fields).read_sweep(fields)
    settings = Settings(**settings_for(members[0].puzzle, fields, defaults))
    title, _ = read_presentation(fields)
    return [
        Instance(safe_name(f"{name}-{suffix}"), puzzle, settings, f"{title or name}: {label}", sweep=name)
        for suffix, label, puzzle in members
    ]


def read_presentation(fields: Fields) -> tuple[str | None, Published | None]:
    return fields.get("title", values.text, None), fields.get("published", _published, None)


def _kind(fields: Fields) -> Kind:
    name = fields.require("puzzle", values.one_of(list(KINDS)), f"choose from {', '.join(KINDS)}")
    for other, kind in KINDS.items():
        foreign = [key for key in kind.keys if key not in KINDS[name].keys]
        fields.refuse(foreign, f"`puzzle: {name}` has no such key; it belongs to `puzzle: {other}`")
    return KINDS[name]


def _published(value: object) -> Published:
    if not isinstance(value, Mapping):
        return Published(_figure(value))
    fields = Fields(value, ("value", "by", "note"))
    by, note = (fields.get(key, values.text, None) for key in ("by", "note"))
    return Published(fields.get("value", _figure, None), by, note)


def _figure(value: object) -> int | str:
    """A whole number, or words such as `open`."""
    number = values.number_in(value)
    return int(number) if number is not None and number == int(number) else values.text(value)
