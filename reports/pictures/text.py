"""Running text as scenes, one for each line. Lengths are in points."""

import logging
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from matplotlib import font_manager
from matplotlib.textpath import text_to_path

from gridproof.reports.pictures import palette
from gridproof.reports.pictures.scene import Group, Label, Scene

FONT = "DejaVu Sans"  # comes with matplotlib
LINE_HEIGHT = 1.45


class Style(NamedTuple):
    size: float
    colour: str = palette.INK
    is_bold: bool = False

    def width_of(self, text: str) -> float:
        return self.size * sum(_advance(char, self.is_bold) for char in text)

    def line(self, text: str) -> Scene:
        height = LINE_HEIGHT * self.size
        label = Label((0, height / 2), text, self.size, self.colour, is_prose=True, is_bold=self.is_bold)
        return Scene(0, 0, self.width_of(text), height, [Group([label])])

    def lines(self, text: str, width: float) -> list[Scene]:
        """The text's own line breaks are kept."""
        paragraphs = map(printable, text.strip().splitlines())
        return [self.line(line) for paragraph in paragraphs for line in self._wrapped(paragraph, width)]

    def _wrapped(self, paragraph: str, width: float) -> Iterator[str]:
        line = ""
        for word in re.findall(r" *[^ ]+", paragraph):
            # Some scripts have no spaces, so a word longer than a line may break anywhere.
            for part in [word] if self.width_of(word) <= width else word:
                if line and self.width_of(line + part) > width:
                    yield line
                    line, part = "", part.lstrip(" ")
                line += part
        yield line


def printable(text: str) -> str:
    """Control characters become spaces: XML cannot hold them."""
    return "".join(" " if unicodedata.category(char) in ("Cc", "Cs", "Cn") else char for char in text)


@cache
def _advance(char: str, is_bold: bool) -> float:
    """In font sizes. Other fonts' characters are taken to be square, as Chinese ones are."""
    if lacking_in_house_font(char):
        return 1
    font = font_manager.FontProperties(family=[FONT], weight="bold" if is_bold else "normal", size=1)
    with_it, without = (
        text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
        for text in (f"|{char}|", "||")
    )
    return float(with_it - without)


def fonts_for(text: str) -> list[str]:
    """The house font, and then installed fonts for the characters that it lacks."""
    families, lacking = [FONT], lacking_in_house_font(text)
    for path in sorted(font_manager.findSystemFonts()) if lacking else ():
        try:
            if (still_lacking := _lacking(lacking, path)) != lacking:
                font_manager.fontManager.addfont(path)
                families.append(font_manager.get_font(path).family_name)
                lacking = still_lacking
        except (OSError, RuntimeError):  # a damaged font, or one of bitmaps
            continue
    if lacking:
        advice = "so they are drawn as boxes; install a font that has them, or draw an .svg"
        logging.getLogger(__name__).warning("no installed font has %s, %s", " ".join(sorted(lacking)), advice)
    return families


def lacking_in_house_font(text: str) -> set[str]:
    return _lacking(set(printable(text)), font_manager.findfont(FONT))


def _lacking(chars: set[str], font_file: str) -> set[str]:
    font = font_manager.get_font(font_file)
    return {char for char in chars if not font.get_char_index(ord(char))}
