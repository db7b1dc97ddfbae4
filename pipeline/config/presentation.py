"""The keys that say how an instance is shown: its title, its published value, its text and language."""

from collections.abc import Mapping
from typing import Any

from gridproof.pipeline.config import values
from gridproof.pipeline.config.fields import Fields
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import LANGUAGES, SOLUTIONS, Published, Translated


def read_presentation(fields: Fields, defaults: Mapping[str, Any]) -> dict[str, Any]:
    """By the names of an `Instance`'s fields. The `defaults` hold unless the instance has its own."""
    return {
        "title": fields.get("title", translatable, None),
        "published": fields.get("published", _published, None),
        "text": fields.get("text", translatable, None),
        "language": fields.get("language", values.one_of(LANGUAGES), defaults.get("language", LANGUAGES[0])),
        "solution": fields.get("solution", values.one_of(SOLUTIONS), defaults.get("solution", SOLUTIONS[0])),
    }


def translatable(value: object) -> str:
    """One text, or a mapping with a text for each of some languages."""
    if not isinstance(value, Mapping):
        return values.text(value)
    fields = Fields(value, LANGUAGES)
    versions = {code: fields.get(code, values.text, "") for code in LANGUAGES if code in fields}
    if not versions:
        raise InputError(f"give a text, or one for each of {', '.join(LANGUAGES)}")
    return Translated.of(versions)


def labelled(title: str, label: str) -> str:
    """The title of a sweep's member, in each language that the sweep's title has."""
    if isinstance(title, Translated):
        return Translated.of({code: labelled(text, label) for code, text in title.versions.items()})
    return f"{title}: {label}"


def _published(value: object) -> Published:
    if not isinstance(value, Mapping):
        return Published(_figure(value))
    fields = Fields(value, ("value", "by", "note"))
    by, note = (fields.get(key, translatable, None) for key in ("by", "note"))
    return Published(fields.get("value", _figure, None), by, note)


def _figure(value: object) -> int | str:
    """A whole number, or words such as `open`."""
    number = values.number_in(value)
    return int(number) if number is not None and number == int(number) else translatable(value)
