"""One instance's files, written once. Only the pictures differ between the languages."""

import json
import shutil
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from gridproof.pipeline.certificates import certificate_files
from gridproof.pipeline.formats.answers import answer_text
from gridproof.pipeline.formats.instance_text import instance_text
from gridproof.pipeline.instance import in_language
from gridproof.pipeline.results.fields import RESULT_FILE, answer_in, total_of
from gridproof.reports.draw import drawings
from gridproof.reports.site.chart import bounds_chart
from gridproof.reports.site.report import Report
from gridproof.reports.words import Words

# The result and its certificates keep their places relative to each other, as `gridproof verify` needs,
# in a folder of their own, so that no certificate's name can collide with a picture's.
RUN = "run"
PARTS_ARCHIVE = "parts.zip"
PICTURE_FORMATS = ("svg", "png")
LARGEST_MODEL_MB = 5


class Download(NamedTuple):
    kind: str
    path: str  # from the instance's folder of files
    size: int
    language: str | None = None  # of a picture's words


class Files(NamedTuple):
    downloads: list[Download]
    certificates: list[str]  # named from the result's folder
    missing: list[str]
    oversized: list[str]  # the formats of the encodings that are too large to offer
    chart: str | None

    def has(self, kind: str) -> bool:
        return any(download.kind == kind for download in self.downloads)


def write_files(report: Report, folder: Path, translations: Sequence[Words]) -> Files:
    run, source = report.run, report.run.entry.folder
    (folder / RUN).mkdir(parents=True)
    downloads = list(_write_pictures(report, folder, translations))
    for kind, path, content in _texts(report):
        downloads.append(Download(kind, path, (folder / path).write_bytes(content)))
    named = certificate_files(run.result)
    certificates = [name for name in named if _is_inside(source, name)]
    downloads += _copy_certificates(certificates, source, folder)
    models = {kind: file for kind, file in run.entry.ready_made.items() if kind not in PICTURE_FORMATS}
    oversized = [kind for kind, file in models.items() if file.stat().st_size > LARGEST_MODEL_MB * 10**6]
    for kind, file in models.items():
        if kind not in oversized:
            downloads.append(Download(kind, file.name, (folder / file.name).write_bytes(file.read_bytes())))
    for number, position in enumerate(run.result.get("gallery", ()), 1):
        (folder / position_file(number)).write_bytes(
            answer_text(report.question, answer_in(position)).encode()
        )
    chart = None
    if history := run.result.get("history"):
        chart = "bounds.svg"
        (folder / chart).write_bytes(bounds_chart(history, total_of(run.result, "seconds")).encode())
    return Files(downloads, certificates, sorted(set(named) - set(certificates)), oversized, chart)


def position_file(number: int) -> str:
    return f"position-{number}.txt"


def _texts(report: Report) -> Iterator[tuple[str, str, bytes]]:
    run = report.run
    if report.best:
        yield "text", "answer.txt", answer_text(report.question, report.best).encode()
    yield "instance", "instance.yaml", instance_text(run.instance).encode()
    if run.has_result:
        yield "json", f"{RUN}/{RESULT_FILE}", (json.dumps(run.result, indent=1) + "\n").encode()


def _write_pictures(report: Report, folder: Path, translations: Sequence[Words]) -> Iterator[Download]:
    """Those of the first language lie with the other files, and the rest in a folder for each language."""
    for words in translations:
        is_first = words is translations[0]
        title = in_language(report.run.instance.title, words.language) or report.name
        pictures = _ready_made(report) if is_first else {}
        pictures = pictures or drawings(report.question, report.best, title, PICTURE_FORMATS, words)
        for suffix, content in pictures.items():
            path = Path(
                "" if is_first else words.language, f"{'answer' if report.best else 'puzzle'}.{suffix}"
            )
            (folder / path).parent.mkdir(exist_ok=True)
            yield Download(suffix, path.as_posix(), (folder / path).write_bytes(content), words.language)


def _ready_made(report: Report) -> dict[str, bytes]:
    """Drawing is the slow part of a build, so the workflow's pictures of the same answer are used."""
    run, ready_made = report.run, report.run.entry.ready_made
    is_same_answer = report.known.witness is next(iter(run.answers), None)
    if is_same_answer and not run.errors and all(suffix in ready_made for suffix in PICTURE_FORMATS):
        return {suffix: ready_made[suffix].read_bytes() for suffix in PICTURE_FORMATS}
    return {}


def _copy_certificates(names: list[str], source: Path, folder: Path) -> Iterator[Download]:
    """A browser saves all files side by side, so those in a split run's folders are offered in an archive."""
    for name in names:
        copy = folder / RUN / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / name, copy)
        if "/" not in name:
            yield Download("certificate", f"{RUN}/{name}", copy.stat().st_size)
    if nested := [name for name in names if "/" in name]:
        with zipfile.ZipFile(folder / PARTS_ARCHIVE, "w") as archive:
            for name in nested:
                archive.writestr(zipfile.ZipInfo(name), (source / name).read_bytes())  # with no date
        yield Download("parts", PARTS_ARCHIVE, (folder / PARTS_ARCHIVE).stat().st_size)


def _is_inside(folder: Path, name: str) -> bool:
    """A result is only data, so it must not make the site publish a file from elsewhere."""
    if PurePosixPath(name).is_absolute() or ".." in PurePosixPath(name).parts:
        return False
    return (folder / name).is_file() and (folder / name).resolve().is_relative_to(folder.resolve())
