"""The commands with which a stranger checks a page, in a folder that holds only that page's downloads."""

import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gridproof.pipeline.certificates.names import PROOF_SUFFIX, files_of
from gridproof.reports.site.downloads import PARTS_ARCHIVE, Files
from gridproof.reports.site.report import Report


class Command(NamedTuple):
    """`purpose` finds its explanation in the language files."""

    purpose: str
    text: str


def install_command(repository: str | None) -> str:
    return f"pip install git+{repository}" if repository else "pip install ."


def commands(report: Report, files: Files) -> Iterator[Command]:
    """In an order in which they can be run."""
    if files.has("text"):
        yield Command("answer", "gridproof verify instance.yaml answer.txt")
    if files.has("parts"):
        yield Command("unpack", f"python3 -m zipfile -e {PARTS_ARCHIVE} .")
    if files.has("json") and not report.run.doubts:
        yield Command("result", "gridproof verify instance.yaml result.json")
    if proofs := [name for name in files.certificates if name.endswith(PROOF_SUFFIX)]:
        yield Command("outside", "\n".join(map(_with_drat_trim, proofs)))
    if report.run.is_exhaustive:
        yield Command("deep", "gridproof verify instance.yaml result.json --deep")
    yield Command("again", "gridproof solve instance.yaml --out again")


def _with_drat_trim(proof: str) -> str:
    packed = [f"./{files_of(Path(proof)).formula}", f"./{proof}"]
    unpacked = [name.removesuffix(".gz") for name in packed]
    return f"gunzip -kf {shlex.join(packed)}\ndrat-trim {shlex.join(unpacked)}"
