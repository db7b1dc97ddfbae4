"""An .xlsx workbook as sheets. A layout may be typed in the cells, painted in their fills, or both."""

import io
import warnings
import zipfile
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import quoted
from gridproof.pipeline.formats.sheets import Row, Sheet
from gridproof.pipeline.formats.tables import mark_of
from gridproof.pipeline.formats.text import latin

SIGNATURE = b"PK\x03\x04"
MOST_PAGES = 20
WHITES = (("theme", 0), ("indexed", 1), ("indexed", 9), ("indexed", 65))


class Cell(NamedTuple):
    text: str
    fill: str


Page = list[list[Cell]]


def sheets_of_workbook(data: bytes) -> Iterator[Sheet]:
    for name, page in _pages(data).items():
        for view in (lambda cell: cell.text, lambda cell: cell.fill, _text_and_set(page)):
            rows = [Row(number, list(map(view, row))) for number, row in enumerate(page, 1)]
            yield Sheet(rows, is_open=True, page=name)


def _text_and_set(page: Page) -> Callable[[Cell], str]:
    """For pieces that are named by a letter and given to a set by a colour."""
    fills = list(
        dict.fromkeys(cell.fill for row in page for cell in row if len(cell.text) == 1 and cell.fill)
    )
    return lambda cell: (
        f"{cell.text}:{fills.index(cell.fill) + 1}" if cell.text and cell.fill in fills else ""
    )


def _pages(data: bytes) -> dict[str, Page]:
    import openpyxl  # slow to load, and few entries need it

    try:
        unpacked = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
        limits.require_at_most(unpacked, limits.ANSWER_BYTES, "bytes in the unpacked workbook")
        with warnings.catch_warnings(action="ignore"):  # about features that do not matter here
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = [page for page in workbook.worksheets if page.sheet_state == "visible"]
            return {page.title: _cells(page) for page in visible[:MOST_PAGES]}
    except InputError:
        raise
    except Exception as error:  # openpyxl lets the errors of its zip and XML readers through
        raise InputError(f"this zip file cannot be read as an .xlsx workbook: {quoted(str(error))}") from None


def _cells(page: Any) -> Page:
    page.reset_dimensions()  # some programs state them wrongly
    side = limits.PICTURE_SIDE
    return [
        [Cell(_text(cell.value), _fill(cell)) for cell in row[:side]] for row in page.iter_rows(max_row=side)
    ]


def _text(value: object) -> str:
    text = "" if value is None else latin(str(value)).strip()
    return text and mark_of(text)


def _fill(cell: Any) -> str:
    """A name for the cell's colour; "" for none and for white."""
    if not getattr(cell.fill, "patternType", None):
        return ""
    colour = cell.fill.fgColor
    if colour.type == "rgb":
        name = f"#{colour.rgb[-6:].upper()}"
    else:
        name = "#FFFFFF" if (colour.type, colour.value) in WHITES else f"#{colour.type}{colour.value}"
    return f"{name}{colour.tint:+.2f}" if colour.tint else name.replace("#FFFFFF", "")
