"""What the site is built from."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Entry:
    """One instance: its stored result, the folder of its certificates, and what the config says of it."""

    name: str
    result: dict[str, Any]
    folder: Path
    title: str | None = None
    published: dict[str, Any] | None = None
    sweep: str | None = None
    record: dict[str, Any] | None = None
    kept_on: str | None = None  # the date, for a result from records/runs/
