"""How a config key is declared. Its reader, its entry in the schema and its row in the manual all follow."""

from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any, Literal, NamedTuple, NotRequired, TypedDict

from msgspec import Meta

LARGEST = 10**18


class Key(NamedTuple):
    """`form` is a type for the usual ways to write the value.

    A word, a number, a range, a flag or a text is read by its form alone. Anything else has a `read`, which
    is given the puzzle so far where there is one, and then the value. A key with a `hint` is required.
    """

    meaning: str
    form: Any
    read: Callable[..., Any] | None = None
    default: Any = None
    hint: str | None = None
    puzzle: str | None = None  # the only puzzle that it is for


Keys = Mapping[str, Key]


def whole(least: int, most: int = LARGEST) -> Any:
    return Annotated[int, Meta(ge=least, le=most)]


def span(least: int, most: int = LARGEST) -> Any:
    """A number, or `[min, max]`."""
    return whole(least, most) | pair_of(whole(least, most))


def word(choices: Iterable[str]) -> Any:
    return Literal[tuple(choices)]


def choice(meaning: str, choices: Iterable[str]) -> Key:
    """The first is the default."""
    words = tuple(choices)
    return Key(meaning, word(words), default=words[0])


def list_of(form: Any) -> Any:
    return list[form]


def pair_of(form: Any) -> Any:
    """Not a tuple: msgspec 0.23 crashes on a union of a bounded int and a tuple of fixed length."""
    return Annotated[list[form], Meta(min_length=2, max_length=2)]


def by_name(form: Any) -> Any:
    return dict[str, form]


def section(name: str, keys: Keys, module: str = __name__) -> Any:
    """The form of a mapping with these keys. A form that is named in quotes is looked up in `module`."""
    form = TypedDict(name, {own: _entry(key) for own, key in keys.items()})  # type: ignore[misc]
    form.__module__ = module
    return form


def _entry(key: Key) -> Any:
    """A key with no value counts as absent."""
    about = Meta(
        description=key.meaning, extra_json_schema=None if key.default is None else {"default": key.default}
    )
    return Annotated[key.form, about] if key.hint else NotRequired[Annotated[key.form | None, about]]


# Rows, a cubic picture's layers, or a list of cells.
PICTURE = str | list[str | list[str | int]]
OPEN_RANGE = whole(0) | pair_of(whole(0) | word(["any"]))
