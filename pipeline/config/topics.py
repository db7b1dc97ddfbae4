"""`site: questions:`, whose topics each gather the instances that bear on one larger matter."""

from collections.abc import Mapping
from dataclasses import dataclass

from gridproof.pipeline.config import values
from gridproof.pipeline.config.fields import Fields, mapping, placed
from gridproof.pipeline.config.names import safe_name
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.messages import quoted, within
from gridproof.pipeline.instance import LANGUAGES

KEYS = ("title", "answer", "text", "instances")

Translations = dict[str, str]


@dataclass(frozen=True)
class Topic:
    """Each text is given by language. `instances` may name sweeps too."""

    name: str
    title: Translations
    answer: Translations
    text: Translations
    instances: tuple[str, ...]


def read_topics(value: object) -> tuple[Topic, ...]:
    return tuple(_topic(key, entry) for key, entry in mapping(value).items())


def _topic(key: object, entry: object) -> Topic:
    with within(placed(quoted(key), key)):
        fields = Fields(entry, KEYS)
        return Topic(
            safe_name(key),
            fields.require("title", _translations, "say what the question is"),
            fields.get("answer", _translations, {}),
            fields.get("text", _translations, {}),
            fields.require("instances", _names, "list the instances and sweeps that bear on it"),
        )


def _translations(value: object) -> Translations:
    if not isinstance(value, Mapping):
        return {LANGUAGES[0]: values.text(value)}
    fields = Fields(value, LANGUAGES)
    return {code: fields.get(code, values.text, "") for code in LANGUAGES if code in fields}


def _names(value: object) -> tuple[str, ...]:
    if not isinstance(value, list | tuple):
        raise InputError(f"{quoted(value)} is not a list of names, such as [one, other]")
    return tuple(dict.fromkeys(map(safe_name, value)))
