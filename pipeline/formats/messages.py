"""The parts of a message about bad input: where it is, what was written, and what was probably meant."""

import reprlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches

from gridproof.pipeline.errors import InputError

LONGEST_QUOTE = 60
LONGEST_LIST = 40


@contextmanager
def within(place: object) -> Iterator[None]:
    """Put `place` before the message of any `InputError` from this block."""
    try:
        yield
    except InputError as error:
        error.args = (f"{printable(str(place))}: {error}",)
        raise


def printable(text: str) -> str:
    """The text with control characters spelt out, so that it cannot steer a terminal."""
    return "".join(mark if mark.isprintable() else ascii(mark)[1:-1] for mark in text)


def quoted(value: object) -> str:
    if isinstance(value, str):
        return repr(value[:LONGEST_QUOTE] + "…" * (len(value) > LONGEST_QUOTE))
    if isinstance(value, int) and value.bit_length() > 4 * LONGEST_QUOTE:
        return "a huge number"
    return reprlib.repr(value)


def listed(names: Sequence[str]) -> str:
    hidden = len(names) - LONGEST_LIST
    return ", ".join(names[:LONGEST_LIST]) + (f" and {hidden} more" if hidden > 0 else "")


def suggestion(word: str, choices: Iterable[str]) -> str:
    known = list(choices)
    close = get_close_matches(word[:LONGEST_QUOTE], known, n=1)
    return f"did you mean `{close[0]}`?" if close else f"choose from {listed(known)}"
