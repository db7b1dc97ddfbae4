"""Files that are either whole or absent, whatever stops the writer."""

import json
import os
from pathlib import Path
from typing import Any

UNFINISHED_SUFFIX = ".unfinished"


def write_atomically(path: Path, text: str) -> None:
    draft = path.with_name(f".{path.name}{UNFINISHED_SUFFIX}")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_json(path: Path, data: object) -> None:
    write_atomically(path, json_text(data) + "\n")


def json_text(data: object, indent: str = "") -> str:
    """Indented JSON in which a list of numbers, such as a move, stays on one line."""
    deeper = indent + "  "
    if isinstance(data, dict) and data:
        lines = (f"{deeper}{json.dumps(str(key))}: {json_text(item, deeper)}" for key, item in data.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(data, list | tuple) and any(isinstance(item, dict | str) for item in data):
        return "[\n" + ",\n".join(deeper + json_text(item, deeper) for item in data) + f"\n{indent}]"
    return json.dumps(data)


def read_json_object(path: Path) -> dict[str, Any] | None:
    """None if the file is missing, damaged or holds something else."""
    try:
        data = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return None
    return data if isinstance(data, dict) else None
