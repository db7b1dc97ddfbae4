"""Write the whole site, and put it in the old one's place only when it is complete."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gridproof.reports.site.downloads import write_files
from gridproof.reports.site.edition import Edition
from gridproof.reports.site.entry import Background, Entry
from gridproof.reports.site.evidence import evidence_of
from gridproof.reports.site.front import front_page
from gridproof.reports.site.hiding import without_secrets, without_summaries
from gridproof.reports.site.pages import assets, download_folder, pages, templates
from gridproof.reports.site.recheck import SOURCE_ARCHIVE
from gridproof.reports.site.report import reports_of
from gridproof.reports.site.swap import replacing_folder
from gridproof.reports.site.topics import Section
from gridproof.reports.words import Words


def build_site(entries: Sequence[Entry], out: Path, background: Background | None = None) -> list[str]:
    """Returns the names of the results that are left out because they would give a hidden answer away.

    The same arguments give the same bytes. Whatever `out` held before is gone afterwards.
    """
    background = background or Background()
    evidence = evidence_of(entries, background)
    public = without_secrets(evidence)
    names = {run.entry.name for run in public.runs}
    secret = [run for run in evidence.runs if run.is_hidden or run.entry.name not in names]
    background = without_summaries(background, secret)
    config = background.site
    translations = [Words(language) for language in config.languages]
    reports = reports_of(public)
    environment = templates()
    with replacing_folder(out.resolve()) as folder:
        files = {one.name: write_files(one, folder / download_folder(one), translations) for one in reports}
        if background.source_archive:
            (folder / SOURCE_ARCHIVE).write_bytes(background.source_archive)
        for words in translations:
            translated = [replace(report, language=words.language) for report in reports]
            sections = [Section(topic, translated, background.pricing) for topic in config.topics]
            front = front_page(translated, background.sweeps, sections)
            site = Edition(background, translations, translated, front, files, sections)
            for path, html in pages(environment, site, words):
                _write(folder / path, html)
        for path, text in assets(environment):
            _write(folder / path, text)
        # Without this, GitHub Pages hides every file whose name starts with an underscore.
        _write(folder / ".nojekyll", "")
    return [
        entry.name for entry in entries if entry.result and not entry.is_spare and entry.name not in names
    ]


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(errors="replace"))
