"""A contest's standings, for a person to read or as a table for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from gridproof.pipeline.audit.judge import Entry
from gridproof.pipeline.audit.results import UNCHECKED
from gridproof.pipeline.formats.messages import printable

COLUMNS = ("rank", "file", "verdict", "value", "same_as", "errors", "notes")
# Where `;` separates the columns, a spreadsheet starts a new cell after each one, even within quotes.
BEFORE_A_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@＝＋－＠])')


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
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerow(COLUMNS)
    for entry in entries:
        remarks = entry.same_as or "", "; ".join(entry.errors), "; ".join(entry.notes)
        writer.writerow(
            [entry.rank, _as_text(entry.file), entry.verdict, entry.value, *map(_as_text, remarks)]
        )
    return table.getvalue().removesuffix("\n")


def _as_text(field: str) -> str:
    """A spreadsheet would run `=1+1` as a formula, and turn `007` or `3-4` into a number or a date."""
    field = printable(field)
    may_be_number = field[:1].isdigit() and not any(mark.isalpha() and mark not in "eE" for mark in field)
    return f"'{field}" if may_be_number and ";" not in field else BEFORE_A_FORMULA.sub("'", field)
