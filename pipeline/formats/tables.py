"""A file that holds one grid: a typed picture, or a spreadsheet saved as CSV or TSV."""

import csv
import re
from collections.abc import Sequence

from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import printable
from gridproof.pipeline.formats.pictures import FILLED, Grid, require_size, without_margins
from gridproof.pipeline.formats.text import latin

DELIMITERS = ",;\t"
DELIMITER_NOTE = re.compile(r'"?sep=(.)"?')  # Excel's first line
MARKS_BY_FIELD = {"": ".", "true": "X", "false": "."}
COMMENT_START = re.compile(r"\s*#+[A-Z]? ")  # not a spreadsheet's #DIV/0!
FEWEST_LETTERS_IN_A_COMMENT = 3


def without_comments(text: str) -> str:
    """`#` is also a cell, so a line that starts with it is a comment only if it goes on in words."""
    limits.require_at_most(len(text), limits.PICTURE_CHARACTERS, "characters in the picture")
    return "\n".join(line for line in latin(text).split("\n") if not is_comment(line))


def is_comment(line: str) -> bool:
    if not COMMENT_START.match(line):
        return False
    letters = {mark for mark in line if mark.isalpha()} - FILLED
    return len(letters) >= FEWEST_LETTERS_IN_A_COMMENT


def read_table(text: str, longest_side: int = limits.PICTURE_SIDE) -> Grid | None:
    """A spreadsheet's fields, with `.` for a blank one. None if the text is a typed picture."""
    lines = without_margins(text.split("\n"), blank=" ")  # a line of tabs is a row
    if lines and (note := DELIMITER_NOTE.fullmatch(lines[0].strip(" "))):
        delimiter, lines = note[1], lines[1:]
    elif _is_table(lines):
        delimiter = max(DELIMITERS, key=text.count)
    else:
        return None
    limits.require_at_most(len(lines), longest_side, "rows")
    try:
        records = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except (csv.Error, ValueError) as error:
        raise InputError(f"this looks like CSV, and cannot be read as CSV: {printable(str(error))}") from None
    require_size(records, longest_side)
    return [[mark_of(field) for field in record] for record in records]


def _is_table(lines: Sequence[str]) -> bool:
    if any(sign in line for line in lines for sign in ',;"'):
        return True
    # A tab before or after a typed row such as `XX.` is only a margin.
    fields = [field.strip() for line in lines for field in line.split("\t")]
    has_typed_rows = any(len(field) > 1 for field in fields)
    return any("\t" in (line.strip() if has_typed_rows else line) for line in lines)


def mark_of(field: str) -> str:
    field = field.strip()
    return MARKS_BY_FIELD.get(field.lower()) or re.sub(r"^(\d+)[.,]0+$", r"\1", field)
