"""Printing text that may hold a user's words."""

import sys
from contextlib import suppress
from typing import TextIO

from gridproof.pipeline.formats.messages import printable


def show(text: str, stream: TextIO | None = None) -> None:
    """Control characters are spelt out, since a file name or a title could otherwise steer the terminal."""
    stream = stream or sys.stdout
    harmless = "\n".join(map(printable, text.split("\n")))
    encoding = stream.encoding or "utf-8"
    print(harmless.encode(encoding, "backslashreplace").decode(encoding), file=stream)


def say(message: str) -> None:
    with suppress(OSError):
        show(message, sys.stderr)
