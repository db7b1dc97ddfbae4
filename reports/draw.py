"""A sheet as a file or a figure."""

from collections.abc import Iterable

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.errors import InputError
from gridproof.reports.pictures import page
from gridproof.reports.pictures.animation import gif
from gridproof.reports.pictures.figure import Picture, file_of_pages, fonts_of, house_style
from gridproof.reports.pictures.markings import Marking
from gridproof.reports.pictures.scene import Scene, Stage
from gridproof.reports.questions import Question
from gridproof.reports.sheet import BODY, Position, Sheet
from gridproof.reports.words import Words

POSITIONS_ON_A_PAGE = 6


def file_of_sheet(
    sheet: Sheet, file_format: str, paper: str | None = None, per_page: int | None = None
) -> bytes:
    with house_style():
        if file_format == "gif":
            return _animation(sheet)
        if file_format == "pdf":
            pages = page.pages(
                sheet.content(), paper or "a4", POSITIONS_ON_A_PAGE if per_page is None else per_page
            )
            return file_of_pages(list(pages), file_format)
        return file_of_pages([_one_page(sheet, paper, per_page)], file_format)


def booklet(sheets: Iterable[Sheet], paper: str | None) -> bytes:
    """A PDF in which each sheet begins a page."""
    with house_style():
        pages = [one for sheet in sheets for one in page.pages(sheet.content(), paper or "a4", 1)]
        return file_of_pages(pages, "pdf")


def figure_of_sheet(sheet: Sheet, paper: str | None = None, per_page: int | None = None) -> Picture:
    with house_style():
        scene = _one_page(sheet, paper, per_page)
        return Picture(scene, fonts_of([scene]))


def drawings(
    question: Question,
    answer: Answer | None,
    title: str | None,
    formats: Iterable[str],
    words: Words,
    text: str | None = None,
) -> dict[str, bytes]:
    """The usual picture of one position, in each format."""
    with house_style():
        scene = page.picture(Sheet(question, [Position(answer)], words, title, text).content())
        return {file_format: file_of_pages([scene], file_format) for file_format in formats}


def _one_page(sheet: Sheet, paper: str | None, per_page: int | None) -> Scene:
    if paper is None and per_page is None:
        return page.picture(sheet.content())
    first, *later = page.pages(
        sheet.content(), paper or "a4", len(sheet.positions) if per_page is None else per_page
    )
    if later:
        raise InputError(f"the sheet takes {1 + len(later)} pages, and only a .pdf can have more than one")
    return first


def _animation(sheet: Sheet) -> bytes:
    (answer, _), *others = sheet.positions
    verdict = sheet.verdicts[0]
    if sheet.presentation.animation is None or answer is None or others or not (verdict and verdict.valid):
        raise InputError("a .gif shows one legal play of crosses; draw anything else as .svg, .png or .pdf")

    def caption(stage: Stage) -> Scene:
        return BODY.line(sheet.words(stage.caption) if Marking.VALUE in sheet.shown else "")

    return gif(*sheet.presentation.animation(sheet.question, answer, sheet.shown), sheet.head, caption)
