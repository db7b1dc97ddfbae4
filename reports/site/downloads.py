"""One instance's files, written once and shared by every language."""

import glob
import json
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import yaml

from gridproof.pipeline.formats.answers import answer_text
from gridproof.reports.draw import drawings
from gridproof.reports.site.chart import bounds_chart
from gridproof.reports.site.report import Report
from gridproof.reports.words import Words

# The result and its certificates keep their places relative to each other, as `gridproof verify` needs,
# in a folder of their own, so that no certificate's name can collide with a picture's.
RUN = "run"


class Download(NamedTuple):
    kind: str
    path: str  # from the instance's folder of files
    size: int


class Files(NamedTuple):
    downloads: list[Download]
    certificates: list[Download]
    missing: list[str]
    chart: str | None


def write_files(report: Report, folder: Path, words: Words) -> Files:
    (folder / RUN).mkdir(parents=True)
    downloads = [
        Download(kind, path, (folder / path).write_bytes(content))
        for kind, path, content in _contents(report, words)
    ]
    certificates, missing = [], []
    sides = filter(None, report.result.get("evidence", {}).values())
    names = {name for side in sides for name in _certificate_names(side, report.entry.folder)}
    for name in sorted(names):
        if _is_inside(report.entry.folder, name):
            copy = folder / RUN / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(report.entry.folder / name, copy)
            certificates.append(Download(name, f"{RUN}/{name}", copy.stat().st_size))
        else:
            missing.append(name)
    chart = None
    if history := report.result.get("history"):
        chart = "bounds.svg"
        (folder / chart).write_bytes(bounds_chart(history, report.total("seconds")))
    return Files(downloads, certificates, missing, chart)


def _contents(report: Report, words: Words) -> Iterator[tuple[str, str, bytes]]:
    question, stem = report.question, "answer" if report.best else "puzzle"
    for suffix, content in drawings(question, report.best, report.title, ("svg", "png"), words).items():
        yield suffix, f"{stem}.{suffix}", content
    if report.best:
        yield "text", "answer.txt", answer_text(question, report.best).encode()
    yield "instance", "instance.yaml", yaml.safe_dump(question, allow_unicode=True, sort_keys=True).encode()
    if not report.is_rejected:
        yield "json", f"{RUN}/result.json", (json.dumps(report.result, indent=1) + "\n").encode()


def _certificate_names(evidence: Mapping[str, Any], folder: Path) -> Iterator[str]:
    """A proof comes with the files of the same stem, such as its formula. A split run has one a part."""
    if name := evidence.get("file"):
        yield name
        if _is_inside(folder, name):
            path = PurePosixPath(name)
            stem = glob.escape(path.name.partition(".")[0])
            for companion in (folder / path.parent).glob(f"{stem}.*.gz"):
                yield str(path.with_name(companion.name))
    for part in evidence.get("details", {}).get("parts", ()):
        yield from _certificate_names(part, folder)


def _is_inside(folder: Path, name: str) -> bool:
    """A result is only data, so it must not make the site publish a file from elsewhere."""
    if PurePosixPath(name).is_absolute() or ".." in PurePosixPath(name).parts:
        return False
    return (folder / name).is_file() and (folder / name).resolve().is_relative_to(folder.resolve())
