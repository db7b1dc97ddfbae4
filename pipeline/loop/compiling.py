"""Compiling an engine's kernels: in a process of its own, so that other engines can work meanwhile.

This module is that process's engine.
"""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.table import load_engine
from gridproof.pipeline.jit import watching

BLOCKING = True


def steps(run: Run) -> Iterator[None]:
    _load_kernels(run)
    yield


def kernels_are_ready(run: Run) -> bool:
    """Load the search's kernels if the cache has them."""
    try:
        with watching.watched_by(_Refusing()):
            _load_kernels(run)
    except _NotCompiledError:
        return False
    return True


def compile_here(run: Run, warn: Callable[[str], None]) -> None:
    """For kernels that the cache cannot take, and so cannot pass from one process to another."""
    with watching.watched_by(_Warning(warn)), run.clock.compiling():
        _load_kernels(run)


def cache_is_writable() -> bool:
    folder = watching.cache_folder()
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    return nearest.is_dir() and os.access(nearest, os.W_OK)


def _load_kernels(run: Run) -> None:
    if load_kernels := getattr(load_engine("search", run.puzzle), "load_kernels", None):
        load_kernels(run.puzzle, run.settings)


class _NotCompiledError(Exception):
    pass


class _Refusing(watching.Watcher):
    def is_missing(self) -> None:
        raise _NotCompiledError


class _Warning(watching.Watcher):
    def __init__(self, warn: Callable[[str], None]) -> None:
        self.warn = warn

    def cannot_save(self, folder: Path, error: OSError) -> None:
        self.warn(
            f"The compiled search cannot be saved in {folder} ({error.strerror}), so each run "
            "compiles it again. NUMBA_CACHE_DIR names another folder."
        )
