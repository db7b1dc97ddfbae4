"""CSV in which a user's text stays text, whatever spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from gridproof.pipeline.formats.messages import printable

# Where `;` separates the columns, a spreadsheet starts a new cell after each one, even within quotes.
BEFORE_A_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@＝＋－＠])')


def csv_text(rows: Iterable[Sequence[str | float | None]]) -> str:
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerows([_as_text(field) if isinstance(field, str) else field for field in row] for row in rows)
    return table.getvalue().removesuffix("\n")


def _as_text(field: str) -> str:
    """A spreadsheet would run `=1+1` as a formula, and turn `007` or `3-4` into a number or a date."""
    field = printable(field)
    may_be_number = field[:1].isdigit() and not any(mark.isalpha() and mark not in "eE" for mark in field)
    return f"'{field}" if may_be_number and ";" not in field else BEFORE_A_FORMULA.sub("'", field)
