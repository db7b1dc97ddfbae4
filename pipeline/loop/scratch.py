"""A run's temporary folder and solver processes, cleared away however the run ends."""

import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from gridproof.pipeline.storage import locked

PREFIX = "gridproof-scratch-"
ABANDONED_AFTER = 60  # seconds; a new folder is unlocked for a moment

# A process killed with -9 cleans up nothing, and a paused solver cannot notice that it is alone. So a
# shell outside all our process groups reads a pipe that only we hold open, and acts when the pipe closes.
JANITOR = """
while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
rm -rf -- "$1" || { sleep 1; rm -rf -- "$1"; }
"""


class Scratch:
    def __init__(self, folder: Path, janitor: IO[bytes]) -> None:
        self._folder, self._janitor = folder, janitor
        self._groups: set[int] = set()

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._folder))

    def watch(self, process_group: int) -> None:
        self._groups.add(process_group)
        self._tell_janitor()

    def forget(self, process_group: int) -> None:
        self._groups.discard(process_group)
        self._tell_janitor()

    def _tell_janitor(self) -> None:
        with suppress(BrokenPipeError):
            self._janitor.write(" ".join(map(str, self._groups)).encode() + b"\n")


@contextmanager
def open_scratch() -> Iterator[Scratch]:
    _remove_abandoned()
    with tempfile.TemporaryDirectory(prefix=PREFIX, ignore_cleanup_errors=True) as name, locked(Path(name)):
        janitor = subprocess.Popen(
            ["/bin/sh", "-c", JANITOR, "janitor", name],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,
        )
        assert janitor.stdin is not None
        with janitor:
            yield Scratch(Path(name), janitor.stdin)


def _remove_abandoned() -> None:
    """A cluster or a power cut ends the janitor along with the run."""
    for folder in Path(tempfile.gettempdir()).glob(f"{PREFIX}*"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > ABANDONED_AFTER:
                with locked(folder, insist=True):
                    shutil.rmtree(folder)
