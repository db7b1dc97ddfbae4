"""A run's temporary folder and solver processes, cleared away however the run ends."""

import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Self

# A process killed with -9 cleans up nothing, and a paused solver cannot notice that it is alone. So a
# shell outside all our process groups reads a pipe that only we hold open, and acts when the pipe closes.
JANITOR = """
while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
rm -rf -- "$1" || { sleep 1; rm -rf -- "$1"; }
"""


class Scratch:
    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="gridproof-"))
        self._groups: set[int] = set()
        self._janitor = subprocess.Popen(
            ["/bin/sh", "-c", JANITOR, "janitor", self.folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._janitor.communicate()
        shutil.rmtree(self.folder, ignore_errors=True)

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))

    def watch(self, process_group: int) -> None:
        self._groups.add(process_group)
        self._tell_janitor()

    def forget(self, process_group: int) -> None:
        self._groups.discard(process_group)
        self._tell_janitor()

    def _tell_janitor(self) -> None:
        assert self._janitor.stdin is not None
        with suppress(BrokenPipeError):
            self._janitor.stdin.write(" ".join(map(str, self._groups)).encode() + b"\n")
