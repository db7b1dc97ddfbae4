"""Replacing a folder so that, whenever the writer is stopped, the old one or the new one is there whole."""

import ctypes
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

AT_FDCWD, RENAME_EXCHANGE = -100, 2  # from Linux's renameat2(2), for which Python has no function


@contextmanager
def replacing_folder(out: Path) -> Iterator[Path]:
    """Gives an empty folder, which takes the place of `out` if the block ends well."""
    draft, aside = out.with_name(f".{out.name}.new"), out.with_name(f".{out.name}.old")
    if aside.exists() and not out.exists():
        aside.rename(out)
    for leftover in (draft, aside):
        shutil.rmtree(leftover, ignore_errors=True)
    draft.mkdir(parents=True)
    try:
        yield draft
        if not out.exists():
            draft.rename(out)
        elif not _exchanged(draft, out):
            # Network file systems have no exchange. A stop between these two is mended above.
            out.rename(aside)
            draft.rename(out)
            shutil.rmtree(aside, ignore_errors=True)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _exchanged(one: Path, other: Path) -> bool:
    rename = getattr(ctypes.CDLL(None), "renameat2", None)
    paths = AT_FDCWD, os.fsencode(one), AT_FDCWD, os.fsencode(other)
    return rename is not None and rename(*paths, RENAME_EXCHANGE) == 0
