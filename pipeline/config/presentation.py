"""The keys that say how an instance is shown. No engine reads them."""

from collections.abc import Mapping
from typing import Any

from gridproof.pipeline.config import values
from gridproof.pipeline.config.fields import Fields
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import LANGUAGES, SOLUTIONS, Published, Translated
from gridproof.pipeline.keys import Key, choice, section, word

TRANSLATIONS = dict.fromkeys(LANGUAGES, Key("The text in this language.", str))
WORDS = str | float | section("translations", TRANSLATIONS)


def read(fields: Fields, defaults: Mapping[str, Any]) -> dict[str, Any]:
    """By the names of an `Instance`'s fields. The `defaults` hold unless the instance has its own."""
    return {key: defaults[key] for key in KEYS if key in defaults} | fields.under(KEYS).stated()


def words(meaning: str, hint: str | None = None) -> Key:
    """A key for one text, or for a mapping with a text for each of some languages."""
    return Key(meaning, WORDS, _translatable, hint=hint)


def labelled(title: str, label: str) -> str:
    """The title of a sweep's member, in each language that the sweep's title has."""
    if isinstance(title, Translated):
        return Translated.of({code: labelled(text, label) for code, text in title.versions.items()})
    return f"{title}: {label}"


def _translatable(value: object) -> str:
    if not isinstance(value, Mapping):
        return values.text(value)
    if not (versions := Fields(value, TRANSLATIONS).stated()):
        raise InputError(f"give a text, or one for each of {', '.join(LANGUAGES)}")
    return Translated.of(versions)


def _published(value: object) -> Published:
    if isinstance(value, Mapping):
        return Published(**Fields(value, PUBLISHED_KEYS).stated())
    return Published(_figure(value))


def _figure(value: object) -> int | str:
    number = values.number_in(value)
    return int(number) if number is not None and number == int(number) else _translatable(value)


PUBLISHED_KEYS = {
    "value": Key("A whole number, or words such as `open`.", WORDS, _figure),
    "by": words("Who found it."),
    "note": words("A remark on it."),
}
KEYS = {
    "title": words("The heading on the site and on drawings, in any script."),
    "published": Key(
        "Somebody else's figure, to show beside ours: `value`, `by` and `note`, or the value alone.",
        str | float | section("published", PUBLISHED_KEYS),
        _published,
    ),
    "text": words("Your own words for the puzzle, shown on its sheet, on its page and in the editor."),
    "language": Key("The language of a printed sheet, by default the site's first.", word(LANGUAGES)),
    "solution": choice(
        "`hidden` keeps the answer out of every file of the site, and `shown` does not.", SOLUTIONS
    ),
}
