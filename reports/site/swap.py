"""Replacing a folder so that, whenever the writer is stopped, the old one or the new one is there whole."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing_folder(out: Path) -> Iterator[Path]:
    """Gives an empty folder, which takes the place of `out` if the block ends well."""
    draft, aside = out.with_name(f".{out.name}.new"), out.with_name(f".{out.name}.old")
    _tidy(out, draft, aside)  # after a writer that was killed
    draft.mkdir(parents=True)
    try:
        yield draft
        if out.exists():
            out.rename(aside)
        draft.rename(out)
    finally:
        _tidy(out, draft, aside)


def _tidy(out: Path, draft: Path, aside: Path) -> None:
    if aside.exists() and not out.exists():  # stopped between the two renamings
        aside.rename(out)
    for leftover in (draft, aside):
        shutil.rmtree(leftover, ignore_errors=True)
