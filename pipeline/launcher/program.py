"""Another program, run to its end."""

import subprocess
from os import PathLike
from typing import NamedTuple


class Ending(NamedTuple):
    status: int
    output: bytes


def run_program(*words: str | PathLike[str]) -> Ending:
    """It gets no input, and its messages are dropped. Raises `OSError` if it cannot be started."""
    quiet = subprocess.DEVNULL
    ended = subprocess.run(words, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet, check=False)
    return Ending(ended.returncode, ended.stdout)
