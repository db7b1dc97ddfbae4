"""Readers for one value each. They take a Python value, or a YAML scalar's text."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache, partial
from numbers import Real
from typing import Any, TypeGuard

from msgspec import inspect

from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits, pictures
from gridproof.pipeline.formats.messages import quoted, suggestion
from gridproof.pipeline.formats.text import folded
from gridproof.pipeline.formats.yaml_source import Scalar
from gridproof.pipeline.keys import LARGEST

NUMBER = re.compile(r"[-+]?([0-9][0-9_]{0,30}(\.[0-9]{0,30})?|\.[0-9]{1,30})(e[-+]?[0-9]{1,2})?")
TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@cache
def reader_of(form: Any) -> Callable[[object], Any]:
    """For the forms of pipeline/keys.py that need no reader of their own."""
    match inspect.type_info(form):
        case inspect.LiteralType():
            return one_of(form.__args__)
        case inspect.IntType(ge=int(least), le=int(most)):
            return whole(least, most)
        case inspect.UnionType((inspect.IntType(ge=int(least), le=int(most)), inspect.ListType())):
            return whole_range(least, most)
        case inspect.FloatType(le=int(longest)):
            return partial(_seconds, longest)
    return {bool: flag, str: text}[form]


def is_unset(value: object) -> bool:
    return value is None or (isinstance(value, Scalar) and not value and not value.trap)


def is_list(value: object) -> TypeGuard[Sequence[Any]]:
    return isinstance(value, list | tuple)


def is_word(value: object, word: str) -> bool:
    return isinstance(value, str) and folded(value) == word


def number_in(value: object) -> Decimal | None:
    if isinstance(value, bool) or (isinstance(value, int) and value.bit_length() > 100):
        return None
    if type(value) is int or (
        isinstance(value, str) and value.isascii() and value.isdigit() and len(value) < 9
    ):
        return Decimal(value)
    written = folded(str(value)) if isinstance(value, str | Real) else ""
    return Decimal(written.replace("_", "")) if NUMBER.fullmatch(written) else None


def whole(least: int, most: int = LARGEST) -> Callable[[object], int]:
    def read(value: object) -> int:
        if type(value) is int and least <= value <= most:  # a script's conditions hold millions of these
            return value
        number = number_in(value)
        if number is None or number != int(number) or not least <= number <= most:
            allowed = f"from {least:,} to {most:,}" if most < LARGEST else f"from {least:,} to 10^18"
            raise InputError(f"{quoted(value)} is not a whole number {allowed}")
        return int(number)

    return read


def whole_range(least: int, most: int = LARGEST) -> Callable[[object], tuple[int, int]]:
    """A number, or `[min, max]`."""

    def read(value: object) -> tuple[int, int]:
        ends = value if isinstance(value, list | tuple) else [value, value]
        if len(ends) != 2:
            raise InputError(f"{quoted(value)} is neither a number nor [min, max]")
        low, high = map(whole(least, most), ends)
        if low > high:
            raise InputError(f"in [{low}, {high}] the min is above the max")
        return low, high

    return read


def open_range(most: int) -> Callable[[object], tuple[int, int]]:
    """A number, or `[min, max]`, where a max of `any` stands for `most`."""

    def read(value: object) -> tuple[int, int]:
        if isinstance(value, list | tuple):
            value = [*value[:1], *(most if is_word(end, "any") else end for end in value[1:])]
        return whole_range(0, most)(value)

    return read


def _seconds(longest: float, value: object) -> float:
    number = number_in(value)
    if number is None or not 0 < number <= longest:
        raise InputError(f"{quoted(value)} is not a number of seconds, above 0 and at most {longest:,.0f}")
    # 60 and 60.0 must give one hash.
    return int(number) if number == int(number) else float(number)


def flag(value: object) -> bool:
    word = folded(str(value)) if isinstance(value, str | bool) else None
    if word not in TRUTH:
        raise InputError(f"{quoted(value)} is neither true nor false")
    return TRUTH[word]


def one_of(choices: Sequence[str]) -> Callable[[object], str]:
    def read(value: object) -> str:
        word = folded(value) if isinstance(value, str) else ""
        if word not in choices:
            raise InputError(f"{quoted(value)} is not known here; {suggestion(word, choices)}")
        return word

    return read


def text(value: object) -> str:
    if not isinstance(value, str) and number_in(value) is None:
        raise InputError(f"{quoted(value)} is not text; put it in quotes")
    written = str(value).strip()
    limits.require_at_most(len(written), limits.TEXT_LENGTH, "characters")
    for mark in written:
        if unicodedata.category(mark) in ("Cc", "Cs") and mark not in "\n\t":
            raise InputError(f"the text holds the control character {mark!a}")
    return written


def picture(value: object) -> list[str]:
    """The grid of a picture that is one string, or a list of rows."""
    rows: Sequence[Any] = value if isinstance(value, list | tuple) else [value]
    return pictures.grid_of(pictures.lines_of("\n".join(map(untrapped, rows))))


def untrapped(row: object) -> str:
    """The text of a picture or of a row, unless YAML may have changed it."""
    if isinstance(row, Scalar) and row.trap:
        raise InputError(row.trap)
    if not isinstance(row, str):
        raise InputError(f"{quoted(row)} is not a picture or a row of one; write rows as text, as XX/X.")
    return row
