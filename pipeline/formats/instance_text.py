"""An instance as YAML that a person would write."""

from typing import Any

import yaml

from gridproof.pipeline.instance import Instance

PICTURE_KEYS = ("board", "given", "seed", "final")


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", text, style="|" if "\n" in text else None)


_Dumper.add_representer(str, _Dumper.represent_text)


def instance_text(instance: Instance) -> str:
    data: dict[str, Any] = instance.describe()
    board = data.get("board")
    data |= {key: "\n".join(data[key]) + "\n" for key in PICTURE_KEYS if key in data}
    if board and "." not in data["board"]:
        data["board"] = f"{len(board[0])}x{len(board)}"
    if "pieces" in data:
        data["pieces"] = {letter: "/".join(rows) for letter, rows in data["pieces"].items()}
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True)
