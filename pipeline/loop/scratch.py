"""A run's temporary folder and solver processes, cleared away however the run ends."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import IO

from gridproof.pipeline.launcher import janitor
from gridproof.pipeline.launcher.child import start_detached
from gridproof.pipeline.storage import locked

PREFIX = "gridproof-scratch-"
ABANDONED_AFTER = 60  # seconds; a new folder is unlocked for a moment


class Scratch:
    def __init__(self, folder: Path, at_end: ExitStack) -> None:
        self._folder, self._at_end = folder, at_end
        self._pids: set[int] = set()

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._folder))

    def watch(self, pid: int) -> None:
        self._pids.add(pid)
        self._tell_janitor()

    def forget(self, pid: int) -> None:
        self._pids.discard(pid)
        self._tell_janitor()

    def _tell_janitor(self) -> None:
        with suppress(OSError):
            self._janitor.write(" ".join(map(str, self._pids)).encode() + b"\n")

    @cached_property
    def _janitor(self) -> IO[bytes]:
        """A run that starts no solver needs none."""
        process = self._at_end.enter_context(start_detached("-m", janitor.__name__, str(self._folder)))
        self._at_end.callback(process.kill)
        assert process.stdin
        return process.stdin


@contextmanager
def open_scratch() -> Iterator[Scratch]:
    _remove_abandoned()
    with ExitStack() as at_end:
        folder = Path(
            at_end.enter_context(tempfile.TemporaryDirectory(prefix=PREFIX, ignore_cleanup_errors=True))
        )
        at_end.enter_context(locked(folder))
        yield Scratch(folder, at_end)


def _remove_abandoned() -> None:
    """Those of killed runs that had no janitor, or whose janitor a cluster or a power cut ended too."""
    for folder in Path(tempfile.gettempdir()).glob(f"{PREFIX}*"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > ABANDONED_AFTER:
                with locked(folder, insist=True):
                    pass
                shutil.rmtree(folder)  # Windows would keep the lock's file while we hold it
