"""An instance as YAML that a person would write."""

from collections.abc import Mapping
from typing import Any

import yaml

from gridproof.encodings.grid import Picture, marks_in, picture_of
from gridproof.encodings.packing.pieces import FAMILIES, PENTOMINOES
from gridproof.pipeline.instance import Instance

PICTURE_KEYS = ("board", "given", "cover", "keep_empty", "seed", "final")
NEVER_WRAPPED = 2**30


class _Block(list[Any]):
    """A list with a line for each entry. Any other list stands on one line."""


class _Line(dict[str, Any]):
    """A mapping on one line. Any other has a line for each key, unless it is inside a line."""


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", str(text), style="|" if "\n" in text else None)

    def represent_entries(self, entries: list[Any]) -> yaml.SequenceNode:
        return self.represent_sequence("tag:yaml.org,2002:seq", entries, not isinstance(entries, _Block))

    def represent_keys(self, keys: dict[str, Any]) -> yaml.MappingNode:
        return self.represent_mapping("tag:yaml.org,2002:map", keys, isinstance(keys, _Line))


_Dumper.add_representer(str, _Dumper.represent_text)
for kind in (list, _Block):
    _Dumper.add_representer(kind, _Dumper.represent_entries)
_Dumper.add_representer(_Line, _Dumper.represent_keys)


def instance_text(instance: Instance) -> str:
    data = instance.describe()
    short = {key: _short(key, value, data) for key, value in data.items()}
    return yaml.dump(short, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=NEVER_WRAPPED)


def _short(key: str, value: Any, data: Mapping[str, Any]) -> object:
    match key, value:
        case "require", _:
            return _Block(_Line(_short_condition(condition)) for condition in value)
        case "given", [dict(), *_]:
            return _Block(map(_Line, value))
        case _, list() if key in PICTURE_KEYS:
            return _box(value) if key == "board" and _is_full(value) else _drawn(value)
        case "pieces" | "blocks", dict():
            return _short_pieces(value, data)
        case "sets", list():
            return _Block(_short_pieces(pieces, data) for pieces in value)
        case "copies", dict():
            amounts = [value.get(name, 1) for name in data["pieces"]]
            return amounts[0] if amounts.count(amounts[0]) == len(amounts) else _Line(value)
        case "points" | "copies", list():
            return _Block(_Line(entry) if isinstance(entry, dict) else entry for entry in value)
        case "score" | "piece_points" | "distances", dict():
            return _Line(value)
    return value


def _is_full(picture: Picture) -> bool:
    return "." not in "".join(map("".join, picture))


def _box(picture: Picture) -> str:
    return "x".join(str(1 + at) for at in max(marks_in(picture)))


def _drawn(picture: Picture) -> object:
    """A row on each line, or for cubes a layer."""
    return "\n".join(map(str, picture)) + "\n" if isinstance(picture[0], str) else _Block(_joined(picture))


def _joined(picture: Any) -> Any:
    return "/".join(picture) if isinstance(picture[0], str) else list(map(_joined, picture))


def _short_condition(condition: Mapping[str, Any]) -> dict[str, Any]:
    """Many cells are shorter as a picture."""
    short = dict(condition)
    if cells := condition.get("cells"):
        picture = _joined(picture_of(dict.fromkeys(map(tuple, cells), "X")))
        short["cells"] = picture if 2 * len(str(picture)) < len(str(cells)) else cells
    return short


def _short_pieces(pictures: Mapping[str, Picture], data: Mapping[str, Any]) -> object:
    shapes = {name: frozenset(marks_in(picture)) for name, picture in pictures.items()}
    lattice = data.get("lattice", "square")
    for name, family in FAMILIES.items():
        # Naming a family that has its mirror images would also turn `merge_reflections` on.
        is_meant = family.lattice.name == lattice and (
            not family.has_mirror_images or "merge_reflections" in data
        )
        if is_meant and shapes == family.pieces():
            return name
    if lattice == "square" and shapes.items() <= PENTOMINOES.items():
        return " ".join(shapes)
    return {name: _joined(picture) for name, picture in pictures.items()}
