"""An instance: a puzzle, how to solve it, and how to present it."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from gridproof.encodings.puzzle import Puzzle
from gridproof.pipeline.settings import Settings as Settings

LANGUAGES = ("en", "uk", "ru")
# The keys that say how an instance is shown. No engine reads them, and no hash covers them.
PRESENTATION_KEYS = ("title", "published", "text", "language", "solution")
SOLUTIONS = ("shown", "hidden")


class Translated(str):
    """A user's text that was given in several languages. As a plain string it is the first of them."""

    versions: Mapping[str, str]

    @classmethod
    def of(cls, versions: Mapping[str, str]) -> "Translated":
        text = cls(next(iter(versions.values())))
        text.versions = versions
        return text


def in_language(text: str | None, language: str) -> str | None:
    """Where there is no translation, the first version stands in."""
    return text.versions.get(language, str(text)) if isinstance(text, Translated) else text


@dataclass(frozen=True)
class Published:
    """Somebody else's figure, shown beside ours. No engine reads it."""

    value: int | str | None = None
    by: str | None = None
    note: str | None = None

    def describe(self) -> dict[str, Any]:
        return _plain(vars(self))


@dataclass(frozen=True)
class Instance:
    """`sweep` is the name of the config entry that this instance is one row of.

    `text` is the setter's own words for a printed sheet, and `language` the language of that sheet.
    `solution` says whether a site may show its answer.
    """

    name: str
    puzzle: Puzzle
    settings: Settings = field(default_factory=Settings)
    title: str | None = None
    published: Published | None = None
    sweep: str | None = None
    text: str | None = None
    language: str = LANGUAGES[0]
    solution: str = SOLUTIONS[0]

    def describe(self) -> dict[str, Any]:
        """Plain data that loads as this instance again, with no file beside it."""
        presentation = {
            "title": self.title,
            "published": self.published and self.published.describe(),
            "text": self.text,
            "language": None if self.language == LANGUAGES[0] else self.language,
            "solution": None if self.solution == SOLUTIONS[0] else self.solution,
        }
        return self.puzzle.describe() | self.settings.changed() | _plain(presentation)

    def without_presentation(self) -> "Instance":
        return Instance(self.name, self.puzzle, self.settings)

    def _repr_html_(self) -> str:
        """How a notebook shows it. The drawing code is named, not imported, since it lies above this."""
        return str(resolve_name("gridproof.reports.notebook:instance_html")(self))

    @property
    def hash(self) -> str:
        """Changes when anything that an engine reads changes."""
        return digest([self.puzzle.describe(), self.settings.changed()])

    @property
    def puzzle_hash(self) -> str:
        """Changes only with the question: answers and bounds carry over while it stays the same."""
        return digest(self.puzzle.describe())


def _plain(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that are set, with each translated text as a mapping by language."""
    return {
        key: dict(value.versions) if isinstance(value, Translated) else value
        for key, value in fields.items()
        if value is not None
    }


def canonical_json(data: object) -> str:
    return json.dumps(data, sort_keys=True, separators=(",", ":"))


def digest(data: object) -> str:
    return hashlib.sha256(canonical_json(data).encode()).hexdigest()


def file_digest(path: Path) -> str | None:
    """None if there is no file to read."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return None
