"""A kept result on disk, with its date and a hash that catches an accidental edit."""

import datetime
from pathlib import Path
from typing import Any

from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import digest
from gridproof.pipeline.storage import read_json_object, write_json

FORMAT = 1


def write_sealed(path: Path, result: dict[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    today = datetime.date.today().isoformat()
    write_json(path, {"format": FORMAT, "date": today, "result_hash": digest(result), "result": result})


def read_sealed(path: Path) -> tuple[str, dict[str, Any]]:
    """The date and the result."""
    kept = read_json_object(path) or {}
    if kept.get("format") != FORMAT or not isinstance(kept.get("result"), dict):
        fault = f"not a kept run of format {FORMAT}"
    elif kept.get("result_hash") != digest(kept["result"]):
        fault = "the result has been changed since it was kept"
    else:
        return str(kept.get("date")), kept["result"]
    raise InputError(f"{path}: {fault}\nRestore this file, or remove it.")
