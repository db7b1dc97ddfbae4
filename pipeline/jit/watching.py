"""Where compiled kernels are kept, and who hears when one is missing. Importing this does not load Numba."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    return Path(chosen, "gridproof") if chosen else platformdirs.user_cache_path("gridproof")


class Watcher:
    """This one lets Numba compile, and says nothing."""

    def is_missing(self) -> None:
        """Numba compiles the kernel next, unless this raises."""

    def cannot_save(self, folder: Path, error: OSError) -> None:
        pass


SILENT = Watcher()
watcher = ContextVar("watcher", default=SILENT)


@contextmanager
def watched_by(new: Watcher) -> Iterator[None]:
    token = watcher.set(new)
    try:
        yield
    finally:
        watcher.reset(token)
