"""An .xlsx workbook as sheets. A layout may be typed in the cells, painted in their fills, or both."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple
from xml.etree import ElementTree

from gridproof.encodings.grid import Cell
from gridproof.pipeline.contest.sheets import Row, Sheet
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.messages import quoted
from gridproof.pipeline.formats.tables import mark_of
from gridproof.pipeline.formats.text import latin

SIGNATURE = b"PK\x03\x04"
SIDE = limits.PICTURE_SIDE
WHITE = "FFFFFF"


class Content(NamedTuple):
    text: str
    fill: str


Page = dict[Cell, Content]


def sheets_of_workbook(data: bytes) -> Iterator[Sheet]:
    """Each page by its text, by its fills, and with each letter given to a set by its fill."""
    for name, page in _pages(data).items():
        yield _sheet(name, {cell: text for cell, (text, _) in page.items() if text})
        if any(fill for _, fill in page.values()):
            yield _sheet(name, {cell: fill or text for cell, (text, fill) in page.items()})
        named = {cell: (text, fill) for cell, (text, fill) in page.items() if fill and text.isalpha()}
        if sets := list(dict.fromkeys(fill for text, fill in named.values() if len(text) == 1)):
            texts = {cell: text for cell, (text, _) in page.items()}
            marks = {c: f"{text}:{sets.index(fill) + 1}" for c, (text, fill) in named.items() if fill in sets}
            yield _sheet(name, texts | marks)


def _sheet(name: str, marks: dict[Cell, str]) -> Sheet:
    width, height = (max((cell[axis] + 1 for cell in marks), default=0) for axis in (0, 1))
    rows = [Row(y + 1, [marks.get((x, y), "") for x in range(width)]) for y in range(height)]
    return Sheet(rows, is_open=True, page=name)


def _pages(data: bytes) -> dict[str, Page]:
    import openpyxl  # slow to load, and few entries need it

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        _require_small(archive)
        with warnings.catch_warnings(action="ignore"):  # about features that do not matter here
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = [page for page in workbook.worksheets if page.sheet_state == "visible"]
            limits.require_at_most(len(visible), limits.WORKBOOK_SHEETS, "sheets in the workbook")
            return {page.title: _page(page, Palette(workbook), archive) for page in visible}
    except InputError:
        raise
    except Exception as error:  # openpyxl lets the errors of its zip and XML readers through
        raise InputError(f"this zip file cannot be read as an .xlsx workbook: {quoted(str(error))}") from None


def _require_small(archive: zipfile.ZipFile) -> None:
    """Time and memory go by the number of XML tags, and a few kilobytes may unpack to millions."""
    unpacked = sum(member.file_size for member in archive.infolist())
    limits.require_at_most(unpacked, limits.ANSWER_BYTES, "bytes in the unpacked workbook")
    tags = 0
    for content in map(archive.read, archive.infolist()):
        tags += content.count(b"<")
        limits.require_at_most(tags, limits.WORKBOOK_TAGS, "cells and other XML tags in the workbook")
        if b"<!ENTITY" in content.replace(b"\0", b""):
            raise InputError("the workbook defines XML entities, which no spreadsheet program does")


def _page(source: Any, palette: "Palette", archive: zipfile.ZipFile) -> Page:
    from openpyxl.utils import range_boundaries

    source.reset_dimensions()  # some programs state them wrongly
    page = {
        (x, y): Content(_text(cell.value), palette.name_of(cell.fill))
        for y, row in enumerate(source.iter_rows(max_row=SIDE, max_col=SIDE))
        for x, cell in enumerate(row)
        if cell.fill is not None
    }
    # When it streams a sheet, openpyxl tells of neither merged cells nor formulas that were never computed.
    xml = ElementTree.fromstring(archive.read(source._worksheet_path))
    for cell in xml.iterfind(".//{*}c[{*}f]"):
        if not cell.findtext("{*}v") and cell.get("t") != "str":
            raise InputError(
                f"the formula in {quoted(cell.get('r'))} has no value; open and save the workbook"
            )
    merged = 0
    for merge in xml.iterfind(".//{*}mergeCell"):
        left, top, right, bottom = (int(end or 0) for end in range_boundaries(merge.attrib["ref"]))
        cells = list(product(range(left - 1, min(right, SIDE)), range(top - 1, min(bottom, SIDE))))
        limits.require_at_most(merged := merged + len(cells), SIDE * SIDE, "merged cells")
        if cells and (first := page.get(cells[0])):
            is_title = " " in first.text
            page |= dict.fromkeys(cells[1:], first._replace(text="") if is_title else first)
    return {cell: content for cell, content in page.items() if any(content)}


def _text(value: object) -> str:
    text = "" if value is None else latin(str(value)).strip()
    return text and mark_of(text)


class Palette:
    """One colour may be written as RGB, as a number in the workbook's palette, or as one of its theme."""

    def __init__(self, workbook: Any) -> None:
        theme = ElementTree.fromstring(workbook.loaded_theme or "<none/>").iterfind(".//{*}clrScheme/*/*")
        colours = [colour.get("lastClr") or colour.get("val", "") for colour in theme] or ["000000", WHITE]
        # Cells number the first two pairs of the theme's colours the other way round.
        themed = {index ^ 1 if index < 4 else index: colour for index, colour in enumerate(colours)}
        indexed = dict(enumerate(workbook._colors)) | {64: "000000", 65: WHITE}
        self.tables: dict[str, dict[int, str]] = {"theme": themed, "indexed": indexed}

    def name_of(self, fill: Any) -> str:
        """A mark for the fill; "" for none and for white."""
        if fill.tagname == "gradientFill":
            colours = [stop.color for stop in fill.stop]
        else:
            colours = {None: [], "solid": [fill.fgColor]}.get(fill.patternType, [fill.fgColor, fill.bgColor])
        name = "-".join(map(self._colour, colours))
        return "" if name in ("", WHITE) else f"#{name}"

    def _colour(self, colour: Any) -> str:
        rgb = self.tables.get(colour.type, {}).get(colour.value, str(colour.value))[-6:].upper()
        return f"{rgb}{colour.tint:+.2f}" if colour.tint else rgb
