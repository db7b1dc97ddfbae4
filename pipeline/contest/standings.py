"""A contest's standings, for a person to read or as a table for a spreadsheet."""

from collections.abc import Iterator, Sequence

from gridproof.pipeline.audit.results import UNCHECKED
from gridproof.pipeline.contest.judge import Entry
from gridproof.pipeline.formats.csv_text import csv_text
from gridproof.pipeline.formats.messages import printable

COLUMNS = ("rank", "file", "verdict", "value", "same_as", "errors", "notes")


def standings_text(entries: Sequence[Entry], is_contest: bool) -> str:
    """Names, errors and notes may quote an entry, which must not be able to start a line of its own."""
    return "\n".join(printable(line) for entry in entries for line in _lines(entry, is_contest))


def _lines(entry: Entry, is_contest: bool) -> Iterator[str]:
    place = f"{entry.rank or '-':>3}  " if is_contest else ""
    verdict = "could not be checked" if entry.verdict == UNCHECKED else entry.verdict
    value = f", value {entry.value}" if entry.valid and entry.value is not None else ""
    repeat = f" (the same as {_name(entry.same_as)}, up to symmetry)" if entry.same_as else ""
    yield f"{place}{_name(entry.file)}: {verdict}{value}{repeat}"
    indent = " " * (len(place) + 2)
    yield from (indent + error.removeprefix("unreadable: ") for error in entry.errors)
    yield from (f"{indent}note: {note}" for note in entry.notes)


def _name(file: str) -> str:
    """In quotes if it could pass for a name with a verdict."""
    return repr(file) if ": " in file else file


def standings_csv(entries: Sequence[Entry]) -> str:
    rows = [
        (
            entry.rank,
            entry.file,
            entry.verdict,
            entry.value,
            entry.same_as,
            *map("; ".join, (entry.errors, entry.notes)),
        )
        for entry in entries
    ]
    return csv_text([COLUMNS, *rows])
