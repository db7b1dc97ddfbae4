"""Every sentence of the site and the drawings, from one folder for each language."""

import math
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from gridproof.pipeline.errors import InputError

FOLDER = Path(__file__).parent / "languages"
LANGUAGES = tuple(sorted(path.name for path in FOLDER.iterdir() if path.is_dir()))
MOST_DIGITS = 400  # of a number that is written out
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Phrase:
    """A sentence whose language is still to be chosen."""

    def __init__(self, key: str, **values: object) -> None:
        self.key, self.values = key, values


class Rough(NamedTuple):
    """A number to be shown with two significant digits."""

    value: float


class Words:
    """Called with a dotted key or a `Phrase`, it gives plain text with the `{blanks}` filled."""

    def __init__(self, language: str) -> None:
        if language not in LANGUAGES:
            raise InputError(f"there is no translation into {language!r}; choose from {', '.join(LANGUAGES)}")
        self.language, self.texts = language, _texts(language)

    def __call__(self, key: str | Phrase, /, **values: object) -> str:
        if isinstance(key, Phrase):
            return self(key.key, **key.values)
        return self.texts[key].format_map({name: self.show(value) for name, value in values.items()})

    def show(self, value: object) -> str:
        if isinstance(value, Phrase):
            return self(value)
        if isinstance(value, list):
            return "".join(map(self.show, value))
        if isinstance(value, Rough):
            return self.roughly(value.value) if value.value >= 10 else self.show(float(f"{value.value:.1e}"))
        if isinstance(value, float):
            return f"{value:g}".replace(".", self.texts["language.decimal_mark"])
        if isinstance(value, int) and value >= 10**MOST_DIGITS:
            digits = str(value)
            return self("number.shortened", start=digits[:9], end=digits[-9:], digits=len(digits))
        if isinstance(value, int) and value >= 10_000:
            return f"{value:,}".replace(",", self.texts["language.thousands_mark"])
        if isinstance(value, int) and value < 0:
            return f"−{self.show(-value)}"
        return "—" if value is None else str(value)

    def roughly(self, value: float | None) -> str:
        """Two significant digits, so that an estimate does not look like a count."""
        if value is None or not math.isfinite(value):
            return self.show(None)
        digits, _, exponent = f"{value:.1e}".partition("e")
        if value < 1_000_000:
            return self.show(round(float(f"{value:.1e}")))
        return f"{self.show(float(digits))}\u00a0×\u00a010{str(int(exponent)).translate(SUPERSCRIPTS)}"

    def sections(self, *names: str) -> dict[str, str]:
        """The texts that a page's script needs."""
        return {key: text for key, text in self.texts.items() if key.partition(".")[0] in names}


@cache
def _texts(language: str) -> dict[str, str]:
    source = "".join(path.read_text(encoding="utf-8") for path in sorted((FOLDER / language).glob("*.yaml")))
    return dict(_flattened(yaml.load(source, Loader=yaml.BaseLoader)))


def _flattened(section: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in section.items():
        if isinstance(value, str):
            yield prefix + key, value
        else:
            yield from _flattened(value, f"{prefix}{key}.")
