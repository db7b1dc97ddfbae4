"""Compiling an engine's kernels: in a process of its own, so that other engines can work meanwhile.

That process runs this module's `steps`, as it would an engine's.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gridproof.pipeline.engines.contract import Run, Scoreboard
from gridproof.pipeline.engines.table import load_engine
from gridproof.pipeline.jit import watching
from gridproof.pipeline.loop.scratch import Scratch
from gridproof.pipeline.loop.workers import ChildWorker, InlineWorker

ABANDONED = "abandoned"
COMPILING = (
    "compiling the search for this size of puzzle. That takes up to a minute and about 500 MB, "
    "counts against no limit, and is kept for later runs."
)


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


class Compiler(ChildWorker):
    """It is killed if the solvers settle the question first, and then leaves its mark in the cache."""

    def __init__(self, run: Run, scratch: Scratch, mark: Path) -> None:
        super().__init__(__name__, run, scratch)
        self._mark = mark

    def successor(self) -> InlineWorker:
        """The search itself, once this worker has ended."""
        clock = self._run.clock
        before = clock.processor_seconds
        super().close()  # only now is the child's processor time added to ours
        clock.leave_out(processor_seconds=clock.processor_seconds - before)
        return _start_search(self._run)

    def close(self) -> None:
        super().close()
        with suppress(OSError):
            self._mark.touch()


def start_compiling(run: Run, scratch: Scratch) -> Compiler | InlineWorker:
    """Kernels pass from one process to another through the cache, so without one they are compiled here.

    So they are after an abandoned compilation, or a user with easy puzzles would never have them.
    """
    folder = watching.cache_folder()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        mark = folder / ABANDONED
        if mark.exists():
            mark.unlink()
        elif os.access(folder, os.W_OK):
            return Compiler(run, scratch, mark)
    return _start_search(run)


def _start_search(run: Run) -> InlineWorker:
    with watching.watched_by(_Warning(run.scoreboard)), run.clock.compiling():
        _load_kernels(run)
    return InlineWorker(load_engine("search", run.puzzle), run)


def _load_kernels(run: Run) -> None:
    if load_kernels := getattr(load_engine("search", run.puzzle), "load_kernels", None):
        load_kernels(run.puzzle, run.settings)


class _NotCompiledError(Exception):
    pass


class _Refusing(watching.Watcher):
    def is_missing(self) -> None:
        raise _NotCompiledError


class _Warning(watching.Watcher):
    def __init__(self, scoreboard: Scoreboard) -> None:
        self.scoreboard = scoreboard

    def cannot_save(self, folder: Path, error: OSError) -> None:
        sentence = (
            f"The compiled search cannot be saved in {folder} ({error.strerror}), so each run "
            "compiles it again. NUMBA_CACHE_DIR names another folder."
        )
        self.scoreboard.note("notes", [sentence])
