"""One puzzle or one answer as an SVG, PNG or PDF file."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.verify import check
from gridproof.reports.pictures.figure import FORMATS, file_of, house_style
from gridproof.reports.pictures.sheet import sheet
from gridproof.reports.puzzles import objective_key, presentation_of
from gridproof.reports.words import Words


def draw(question: dict[str, Any], answer: Answer | None, path: Path, title: str | None = None) -> None:
    """Draw a legal answer, or with None the unsolved puzzle. The file's suffix chooses the format."""
    file_format = path.suffix.lower().removeprefix(".")
    if file_format not in FORMATS:
        raise InputError(f"{path}: a drawing's name must end in .svg, .png or .pdf")
    content = drawings(question, answer, title, [file_format], Words("en"))[file_format]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        raise InputError(f"{path}: cannot write the drawing: {error.strerror}") from error


def drawings(
    question: dict[str, Any], answer: Answer | None, title: str | None, formats: Iterable[str], words: Words
) -> dict[str, bytes]:
    """The same sheet in each format."""
    presentation = presentation_of(question["puzzle"])
    board, footer = presentation.board(question, answer), presentation.footer(question, answer)
    caption = _task(question, words) if answer is None else _score(question, answer, words)
    with house_style():
        figure = sheet(board, title, footer, caption)
        return {file_format: file_of(figure, file_format) for file_format in formats}


def _task(question: dict[str, Any], words: Words) -> list[str]:
    terms = presentation_of(question["puzzle"]).terms(question)
    return [*map(words, terms), words(f"{objective_key(question)}.task")]


def _score(question: dict[str, Any], answer: Answer, words: Words) -> list[str]:
    verdict = check(question, answer)
    if not verdict.valid:
        raise InputError(f"the answer is not legal, so it is not drawn: {verdict.errors[0]}")
    return [] if verdict.value is None else [words(f"{objective_key(question)}.value", value=verdict.value)]
