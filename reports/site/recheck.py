"""The commands with which a stranger checks a page, in a folder that holds only that page's downloads."""

import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gridproof.pipeline.certificates.names import PROOF_SUFFIX, files_of
from gridproof.reports.site.downloads import PARTS_ARCHIVE, Files
from gridproof.reports.site.report import Report

SOURCE_ARCHIVE = "gridproof-source.tar.gz"
VENV_ON_WINDOWS = "py -m venv gridproof-env\ngridproof-env\\Scripts\\activate"


class Command(NamedTuple):
    """`purpose` finds its explanation in the language files."""

    purpose: str
    text: str


def install_commands(repository: str | None) -> str:
    """Debian's own pip installs only into a virtual environment."""
    source = f"git+{repository}" if repository else f"./{SOURCE_ARCHIVE}"
    return f"python3 -m venv gridproof-env\n. gridproof-env/bin/activate\npip install {source}"


def commands(report: Report, files: Files) -> Iterator[Command]:
    """In an order in which they can be run."""
    if report.is_hidden:
        yield Command("own_answer", "gridproof verify instance.yaml answer.txt")
        return
    if files.has("text"):
        yield Command("answer", "gridproof verify instance.yaml answer.txt")
    if files.has("parts"):
        yield Command("unpack", f"python3 -m zipfile -e {PARTS_ARCHIVE} .")
    if files.has("json") and not report.run.doubts:
        yield Command("result", "gridproof verify instance.yaml result.json")
    if proofs := [name for name in files.certificates if name.endswith(PROOF_SUFFIX)]:
        yield Command("outside", "\n".join(map(_with_drat_trim, proofs)))
    if report.run.is_taken_on_trust:
        yield Command("deep", "gridproof verify instance.yaml result.json --deep")
    yield Command("again", "gridproof solve instance.yaml --out again")


def _with_drat_trim(proof: str) -> str:
    packed = [f"./{files_of(Path(proof)).formula}", f"./{proof}"]
    unpacked = [name.removesuffix(".gz") for name in packed]
    return f"gunzip -kf {shlex.join(packed)}\ndrat-trim {shlex.join(unpacked)}"
