"""YAML as dicts, lists and the scalars' own text.

Nothing is converted here, so `N`, `no`, `0x12` and `1:30` stay as typed until a key says what they mean.
"""

import json
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import yaml

from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import printable, quoted
from gridproof.pipeline.formats.yaml_traps import (
    REMEDY,
    Comment,
    picture_like_comments,
    scalar_trap,
    syntax_hint,
)

LOADER = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
RESOLVER: Any = yaml.resolver.Resolver()
CORE_TAG = "tag:yaml.org,2002:"
PLAIN_TAGS = {None, "!"} | {CORE_TAG + name for name in ("str", "int", "float", "bool", "null", "seq", "map")}
MERGE_KEY = "<<"
# JSON writes an emoji as two escapes, which YAML does not accept.
SURROGATE_PAIR = re.compile(r"(?<!\\)\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}")
# Text copied from a web page has no-break spaces, which YAML does not take for spaces.
NO_BREAK_SPACING = re.compile("^[ \xa0-]+|:\xa0+", re.MULTILINE)
# In a list of counts, `?` means no clue. To YAML it would start a key.
LIST_OF_COUNTS = re.compile(r"(?<=_counts:)\s*\[[-0-9a-z?~,\s]*\]", re.IGNORECASE)


class Scalar(str):
    """Text as typed; a null is empty. `trap` says why it must not be read as a picture."""

    line: int
    trap: str | None

    def __new__(cls, text: str, line: int = 0, trap: str | None = None) -> "Scalar":
        scalar = super().__new__(cls, text)
        scalar.line, scalar.trap = line, trap
        return scalar


def parse_yaml(text: str) -> object:
    text = NO_BREAK_SPACING.sub(lambda match: match[0].replace("\xa0", " "), text)
    text = LIST_OF_COUNTS.sub(lambda match: match[0].replace("?", "~"), text)
    if text.lstrip().startswith("{"):
        text = SURROGATE_PAIR.sub(lambda match: json.loads(f'"{match[0]}"'), text)
    try:
        return _Composer(text).document()
    except yaml.MarkedYAMLError as error:
        lines = text.split("\n")
        marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
        numbers = [min(mark.line, len(lines) - 1) for mark in marks] or [0]
        hint = next(filter(None, (syntax_hint(lines[number]) for number in numbers)), "")
        problem = printable(" ".join(filter(None, (error.problem, error.context))))
        raise InputError(f"line {numbers[0] + 1}: this is not valid YAML: {problem}{hint}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"this is not valid YAML: {printable(str(error).splitlines()[0])}") from None


class _Composer:
    """Works from the parser's events, so that a bomb is refused before it is built.

    `yaml.compose` will not do: it refuses an anchor that is defined twice, which YAML allows, and it hides
    the gaps in which a picture's `#` has become a comment.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self.events: Iterator[Any] = yaml.parse(text, Loader=LOADER)
        self.upcoming: Any = next(self.events)
        self.comments: list[Comment] = []
        self.anchors: dict[str, tuple[object, int]] = {}
        self.values = self.aliases = 0

    def document(self) -> object:
        self._take()
        if isinstance(self._take(), yaml.StreamEndEvent):
            return None
        content = self._value(depth=1)
        self._take()
        while isinstance(start := self._take(), yaml.DocumentStartEvent):
            if self._value(depth=1) != "":
                raise InputError(f"line {_line(start)}: a second YAML document starts here; keep to one")
            self._take()
        return content

    def _take(self) -> Any:
        event, self.upcoming = self.upcoming, next(self.events, None)
        if self.upcoming is not None:
            end = event.end_mark
            gap = self._source(end, self.upcoming.start_mark)
            self.comments += picture_like_comments(gap, end.line + 1, end.column)
        return event

    def _source(self, start: Any, end: Any) -> str:
        first, last = (self.line_starts[mark.line] + mark.column for mark in (start, end))
        return self.text[first:last]

    def _value(self, depth: int) -> object:
        event = self._take()
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        limits.require_at_most(depth, limits.YAML_DEPTH, "levels of nesting in the YAML")
        if event.tag not in PLAIN_TAGS:
            raise InputError(f"line {_line(event)}: the YAML tag {quoted(event.tag)} has no meaning here")
        values_before = self.values
        self._count(1)
        value: object
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._sequence(depth)
        else:
            value = self._mapping(depth)
        if event.anchor:
            self.anchors[event.anchor] = value, self.values - values_before
        return value

    def _count(self, values: int) -> None:
        self.values += values
        limits.require_at_most(self.values, limits.YAML_VALUES, "values in the YAML, with aliases expanded")

    def _alias(self, event: Any) -> object:
        if event.anchor not in self.anchors:
            raise InputError(
                f"line {_line(event)}: YAML takes {quoted('*' + event.anchor)} for an alias, and no finished "
                f"value has that anchor; if this is a picture, {REMEDY}"
            )
        self.aliases += 1
        limits.require_at_most(self.aliases, limits.YAML_ALIASES, "aliases in the YAML")
        value, size = self.anchors[event.anchor]
        self._count(size)
        return value

    def _scalar(self, event: Any) -> Scalar:
        tag = event.tag or RESOLVER.resolve(yaml.ScalarNode, event.value[:100], event.implicit)
        trap = scalar_trap(event, tag, self._source(event.start_mark, event.end_mark))
        return Scalar("" if tag == CORE_TAG + "null" else event.value, _line(event), trap)

    def _sequence(self, depth: int) -> list[object]:
        items = []
        while not isinstance(self.upcoming, yaml.SequenceEndEvent):
            items.append(self._value(depth + 1))
        self._take()
        return items

    def _mapping(self, depth: int) -> dict[Scalar, object]:
        entries: dict[Scalar, object] = {}
        while not isinstance(self.upcoming, yaml.MappingEndEvent):
            start, comments_before = self.upcoming, len(self.comments)
            key = self._value(depth + 1)
            if not isinstance(key, Scalar):
                raise InputError(f"line {_line(start)}: a key must be plain text")
            if key in entries:
                first = next(other.line for other in entries if other == key)
                raise InputError(f"line {key.line}: {quoted(key)} is repeated; it is also on line {first}")
            value = self._value(depth + 1)
            inside = (c for c in self.comments[comments_before:] if c.column > start.start_mark.column)
            entries[key] = _trapped(value, next(inside, None))
        self._take()
        return _merged(entries)


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _trapped(value: object, comment: Comment | None) -> object:
    """Marks a value that may have lost cells to a comment."""
    if comment and isinstance(value, Scalar):
        return Scalar(value, value.line, comment.trap)
    if comment and isinstance(value, list):
        return [_trapped(row, comment) if isinstance(row, Scalar) else row for row in value]
    return value


def _merged(entries: dict[Any, object]) -> dict[Scalar, object]:
    """With `<<: *base`, own keys win over merged ones, and earlier merged ones over later."""
    bases = entries.pop(MERGE_KEY, [])
    for base in bases if isinstance(bases, list) else [bases]:
        if not isinstance(base, dict):
            raise InputError("`<<` must be followed by a mapping or a list of mappings")
        entries = entries | {key: value for key, value in base.items() if key not in entries}
    return entries
