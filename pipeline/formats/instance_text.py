"""An instance as YAML that a person would write."""

from collections.abc import Mapping
from typing import Any

import yaml

from gridproof.encodings.grid import cells_of
from gridproof.encodings.packing.pieces import FAMILIES, ONE_SIDED, PENTOMINOES
from gridproof.pipeline.instance import Instance

PICTURE_KEYS = ("board", "given", "cover", "keep_empty", "seed", "final")
LINE_WIDTH = 1_000


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", text, style="|" if "\n" in text else None)

    def represent_entries(self, entries: list[Any]) -> yaml.SequenceNode:
        """Numbers, letters and cells go on one line. The rows of `points` get a line each."""
        is_short = all(
            not isinstance(e, list | dict) or (isinstance(e, list) and len(e) == 2) for e in entries
        )
        return self.represent_sequence("tag:yaml.org,2002:seq", entries, flow_style=is_short)


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(list, _Dumper.represent_entries)


def instance_text(instance: Instance) -> str:
    data: dict[str, Any] = instance.describe()
    for key in PICTURE_KEYS:
        if isinstance(rows := data.get(key), list) and isinstance(rows[0], str):
            is_rectangle = key == "board" and "." not in "".join(rows)
            data[key] = f"{len(rows[0])}x{len(rows)}" if is_rectangle else "\n".join(rows) + "\n"
    merges_reflections = "merge_reflections" in data
    if "pieces" in data:
        copies = [data.get("copies", {}).get(name, 1) for name in data["pieces"]]
        if "copies" in data and copies.count(copies[0]) == len(copies):
            data["copies"] = copies[0]
        data["pieces"] = _short_pieces(data["pieces"], merges_reflections)
    elif "sets" in data:
        data["sets"] = [_short_pieces(pieces, merges_reflections) for pieces in data["sets"]]
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=LINE_WIDTH)


def _short_pieces(pieces: Mapping[str, list[str]], merges_reflections: bool) -> object:
    shapes = {name: cells_of(rows) for name, rows in pieces.items()}
    for family, members in FAMILIES.items():
        # Naming the one-sided family would also turn `merge_reflections` on.
        if shapes == members.pieces() and (family != ONE_SIDED or merges_reflections):
            return family
    if shapes.items() <= PENTOMINOES.items():
        return " ".join(shapes)
    return {name: "/".join(rows) for name, rows in pieces.items()}
