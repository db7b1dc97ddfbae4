"""The ways in which YAML quietly changes a picture, spotted in the source text."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import yaml

from gridproof.pipeline.formats.messages import quoted
from gridproof.pipeline.formats.pictures import EMPTY, FILLED
from gridproof.pipeline.formats.text import latin

PICTURE_SIGNS = FILLED | EMPTY | frozenset("/ \t")
NUMBER_TAGS = ("tag:yaml.org,2002:int", "tag:yaml.org,2002:float")
REMEDY = 'put the picture in quotes, as "X#/#X", or under `|` with every row indented alike'


class Comment(NamedTuple):
    line: int
    column: int
    text: str

    @property
    def trap(self) -> str:
        return f"YAML takes {quoted(self.text)} on line {self.line} for a comment; {REMEDY}"


def picture_like_comments(gap: str, line: int, column: int) -> Iterator[Comment]:
    """The comments that could be cells, in the text between two values that starts at this position."""
    if "#" not in gap:
        return
    for offset, text in enumerate(gap.split("\n")):
        if (start := text.find("#")) >= 0:
            comment = text[start:].rstrip()
            # In `#X  # a note` the cells come before a real comment.
            cells = latin(comment).split(" # ")[0].rstrip()
            if PICTURE_SIGNS.issuperset(cells):
                yield Comment(line + offset, start + (0 if offset else column), comment)


def number_trap(text: str, tag: str) -> str | None:
    if tag in NUMBER_TAGS:
        return f"YAML takes {quoted(text)} for a number; put it in quotes, or write X and ."
    return None


def layout_trap(event: yaml.ScalarEvent, source: str) -> str | None:
    """Why this scalar, spread over its lines as `source`, is not safe to read as a picture."""
    if event.style in ("|", ">") and event.start_mark:
        header = source.partition("\n")[0]
        if comment := next(picture_like_comments(header, event.start_mark.line + 1, 0), None):
            return comment.trap
    if _joins_rows(event.style or "", source):
        return "YAML joins these rows into one; write `|` after the key (not `>`), or join the rows with /"
    return None


def _joins_rows(style: str, source: str) -> bool:
    if style == "|" or "\n" not in source:
        return False
    is_quoted = style in ("'", '"')
    lines = [line.strip() for line in (source[1:-1] if is_quoted else source).split("\n")]
    if not is_quoted:
        # Programs write a line break as a blank line inside quotes. Elsewhere that may mean an empty row.
        lines = list(filter(None, lines[1:] if style == ">" else lines))
    return any(
        above and below and not above.endswith(("/", "\\", "\\n")) and not below.startswith("/")
        for above, below in pairwise(lines)
    )


def syntax_hint(line: str) -> str:
    """What probably caused a syntax error on this line."""
    if line.lstrip(" ").startswith("\t"):
        return "; indent with spaces, not tabs"
    if re.search(r"(^|[\s\[,])[*#]", line) or PICTURE_SIGNS.issuperset(latin(line).strip() or "?"):
        return f"; if this is a picture, {REMEDY}"
    return "; text with `: ` in it needs quotes" if line.count(": ") > 1 else ""
