"""Write the whole site."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from markupsafe import escape

from gridproof.reports.site.entry import Entry


def build_site(
    entries: Sequence[Entry],
    out: Path,
    *,
    title: str | None = None,
    languages: Sequence[str] = ("en",),
    sweeps: Mapping[str, Mapping[str, Any]] | None = None,
) -> None:
    rows = "".join(
        f"<li>{escape(entry.title or entry.name)}: {escape(entry.result['status'])}" for entry in entries
    )
    out.mkdir(parents=True, exist_ok=True)
    (out / "index.html").write_text(f"<!doctype html><meta charset=utf-8><ul>{rows}</ul>", encoding="utf-8")
