"""YAML as dicts, lists and the scalars' own text.

Nothing is converted here, so `N`, `no`, `0x12` and `1:30` stay as typed until a key says what they mean.
"""

import gc
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import Any

import yaml

from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import printable, quoted
from gridproof.pipeline.formats.yaml_traps import (
    REMEDY,
    Comment,
    layout_trap,
    number_trap,
    picture_like_comments,
    syntax_hint,
)

RESOLVER: Any = yaml.resolver.Resolver()
CORE_TAG = "tag:yaml.org,2002:"
PLAIN_TAGS = {None, "!"} | {CORE_TAG + name for name in ("str", "int", "float", "bool", "null", "seq", "map")}
NULL_TAG = CORE_TAG + "null"
MERGE_KEY = "<<"
# JSON writes an emoji as two escapes, which YAML does not accept.
SURROGATE_PAIR = re.compile(r"(?<!\\)\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}")
# Text copied from a web page has no-break spaces, which YAML does not take for spaces.
NO_BREAK_SPACING = re.compile("^[ \xa0-]+|:\xa0+", re.MULTILINE)
# In a list of counts, `?` means no clue. To YAML it would start a key.
LIST_OF_COUNTS = re.compile(r"(?<=_counts:)\s*\[[-0-9a-z?~,\s]*\]", re.IGNORECASE)


class Scalar(str):
    """Text as typed; a null is empty. `trap` says why it must not be read as a picture."""

    __slots__ = ("line", "trap")
    line: int
    trap: str | None

    def __new__(cls, text: str, line: int = 0, trap: str | None = None) -> "Scalar":
        scalar = super().__new__(cls, text)
        scalar.line, scalar.trap = line, trap
        return scalar


def line_of(value: object) -> int | None:
    """The line on which a value from `parse_yaml` has its first word. None for any other value."""
    while isinstance(value, dict | list) and value:
        value = next(iter(value))
    return value.line if isinstance(value, Scalar) else None


def parse_yaml(text: str) -> object:
    limits.require_at_most(text.count(",") + text.count("- "), limits.YAML_VALUES, "values in the YAML")
    text = NO_BREAK_SPACING.sub(lambda match: match[0].replace("\xa0", " "), text)
    text = LIST_OF_COUNTS.sub(lambda match: match[0].replace("?", "~"), text)
    if text.lstrip().startswith("{"):
        text = SURROGATE_PAIR.sub(lambda match: json.loads(f'"{match[0]}"'), text)
    gc.disable()  # the collector would walk the growing lists again and again, for half of the time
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
    finally:
        gc.enable()


class _Composer:
    """Works from the parser's events, so that a bomb is refused before it is built.

    `yaml.compose` will not do: it refuses an anchor that is defined twice, which YAML allows, and it hides
    the gaps in which a picture's `#` has become a comment.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        events = iter(yaml.CSafeLoader(text).get_event, None)
        self.events: Iterator[Any] = self._noting_comments(events) if "#" in text else events
        self.comments: list[Comment] = []
        self.anchors: dict[str, tuple[object, int]] = {}
        self.values = self.aliased_values = 0

    def document(self) -> object:
        starts = (event for event in self.events if isinstance(event, yaml.DocumentStartEvent))
        content = self._value(next(self.events), depth=1) if next(starts, None) else None
        for start in starts:
            if self._value(next(self.events), depth=1) != "":
                raise InputError(f"line {_line(start)}: a second YAML document starts here; keep to one")
        return content

    def _noting_comments(self, events: Iterator[Any]) -> Iterator[Any]:
        """Looks one event ahead, so that a value's comment is known as soon as the value is."""
        event, hash_at = next(events), self.text.find("#")
        for upcoming in events:
            if 0 <= hash_at < self._position(upcoming.start_mark):
                end = event.end_mark
                gap = self._source(end, upcoming.start_mark)
                self.comments += picture_like_comments(gap, end.line + 1, end.column)
                hash_at = self.text.find("#", self._position(upcoming.start_mark))
            yield event
            event = upcoming
            if hash_at < 0:
                break
        yield event
        yield from events

    def _position(self, mark: Any) -> int:
        return int(self.line_starts[mark.line] + mark.column)

    def _source(self, start: Any, end: Any) -> str:
        return self.text[self._position(start) : self._position(end)]

    def _value(self, event: Any, depth: int) -> object:
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self._alias(event)
        if event.tag not in PLAIN_TAGS:
            raise InputError(f"line {_line(event)}: the YAML tag {quoted(event.tag)} has no meaning here")
        values_before = self.values
        self.values += 1
        value: object
        if kind is yaml.ScalarEvent:
            value = self._scalar(event)
        else:
            limits.require_at_most(depth, limits.YAML_DEPTH, "levels of nesting in the YAML")
            limits.require_at_most(self.values, limits.YAML_VALUES, "values in the YAML")
            value = self._sequence(depth) if kind is yaml.SequenceStartEvent else self._mapping(depth)
        if event.anchor:
            self.anchors[event.anchor] = value, self.values - values_before
        return value

    def _alias(self, event: Any) -> object:
        if event.anchor not in self.anchors:
            raise InputError(
                f"line {_line(event)}: YAML takes {quoted('*' + event.anchor)} for an alias, and no finished "
                f"value has that anchor; if this is a picture, {REMEDY}"
            )
        value, size = self.anchors[event.anchor]
        self.values += size
        self.aliased_values += size
        limits.require_at_most(
            self.aliased_values, limits.YAML_ALIASED_VALUES, "values in the YAML, with aliases expanded"
        )
        return value

    def _scalar(self, event: Any) -> Scalar:
        line = event.start_mark.line + 1
        if not event.style and not event.tag and event.end_mark.line < line:
            text, trap = _plain_scalar(event.value)
            return Scalar(text, line, trap)
        tag = event.tag or RESOLVER.resolve(yaml.ScalarNode, event.value[:100], event.implicit)
        trap = number_trap(event.value, tag) or layout_trap(
            event, self._source(event.start_mark, event.end_mark)
        )
        return Scalar("" if tag == NULL_TAG else event.value, line, trap)

    def _sequence(self, depth: int) -> list[object]:
        items = []
        while type(event := next(self.events)) is not yaml.SequenceEndEvent:
            items.append(self._value(event, depth + 1))
        return items

    def _mapping(self, depth: int) -> dict[Scalar, object]:
        entries: dict[Scalar, object] = {}
        comments_before = len(self.comments)
        while type(start := next(self.events)) is not yaml.MappingEndEvent:
            key = self._value(start, depth + 1)
            if not isinstance(key, Scalar):
                raise InputError(f"line {_line(start)}: a key must be plain text")
            if key in entries:
                first = next(other.line for other in entries if other == key)
                raise InputError(f"line {key.line}: {quoted(key)} is repeated; it is also on line {first}")
            entries[key] = self._value(next(self.events), depth + 1)
            if len(self.comments) > comments_before:
                inside = (c for c in self.comments[comments_before:] if c.column > start.start_mark.column)
                entries[key] = _trapped(entries[key], next(inside, None))
                comments_before = len(self.comments)
        return _merged(entries) if MERGE_KEY in entries else entries


@lru_cache(maxsize=4096)
def _plain_scalar(text: str) -> tuple[str, str | None]:
    """The text and the trap of a bare word. A long list is made of a few such words, over and over."""
    tag = RESOLVER.resolve(yaml.ScalarNode, text[:100], (True, False))
    return "" if tag == NULL_TAG else text, number_trap(text, tag)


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
    bases = entries.pop(MERGE_KEY)
    for base in bases if isinstance(bases, list) else [bases]:
        if not isinstance(base, dict):
            raise InputError("`<<` must be followed by a mapping or a list of mappings")
        entries |= {key: value for key, value in base.items() if key not in entries}
    return entries
