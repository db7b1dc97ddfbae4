"""Write the whole site, and put it in the old one's place only when it is complete."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gridproof.reports.site.downloads import write_files
from gridproof.reports.site.entry import Entry
from gridproof.reports.site.front import front_page
from gridproof.reports.site.pages import Site, assets, files_of, pages, templates
from gridproof.reports.site.questions import topics_of
from gridproof.reports.site.report import report_of
from gridproof.reports.words import Words


def build_site(
    entries: Sequence[Entry],
    out: Path,
    *,
    title: str | None = None,
    languages: Sequence[str] = ("en",),
    sweeps: Mapping[str, Mapping[str, Any]] | None = None,
    questions: Sequence[Mapping[str, Any]] = (),
) -> None:
    """The same arguments give the same bytes. Whatever `out` held before is gone afterwards."""
    translations = [Words(language) for language in dict.fromkeys(languages or ("en",))]
    reports = [report_of(entry) for entry in entries]
    environment = templates()
    with _replacing(out.resolve()) as folder:
        files = {r.name: write_files(r, folder / files_of(r), translations[0]) for r in reports}
        front = front_page([report for report in reports if not report.entry.kept_on], sweeps or {})
        site = Site(title, translations, reports, front, files, topics_of(reports, questions))
        for words in translations:
            for path, html in pages(environment, site, words):
                _write(folder / path, html)
        for path, text in assets(environment):
            _write(folder / path, text)
        # Without this, GitHub Pages hides every file whose name starts with an underscore.
        _write(folder / ".nojekyll", "")


@contextmanager
def _replacing(out: Path) -> Iterator[Path]:
    new, old = out.with_name(f".{out.name}.new"), out.with_name(f".{out.name}.old")
    if old.exists() and not out.exists():
        old.rename(out)  # an earlier build was killed between its two renames
    for leftover in (new, old):
        shutil.rmtree(leftover, ignore_errors=True)
    new.mkdir(parents=True)
    try:
        yield new
        if out.exists():
            out.rename(old)
        new.rename(out)
        shutil.rmtree(old, ignore_errors=True)
    finally:
        shutil.rmtree(new, ignore_errors=True)


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(errors="replace"))
