"""One puzzle or one answer as an SVG, PNG or PDF file."""

from pathlib import Path
from typing import Any

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.verify import check
from gridproof.reports.pictures import crosses, packing
from gridproof.reports.pictures.figure import FORMATS, file_of, house_style
from gridproof.reports.pictures.sheet import sheet


def draw(question: dict[str, Any], answer: Answer | None, path: Path, title: str | None = None) -> None:
    """Draw a legal answer, or with None the unsolved puzzle. The file's suffix chooses the format."""
    file_format = path.suffix.lower().removeprefix(".")
    if file_format not in FORMATS:
        raise InputError(f"{path}: a drawing's name must end in .svg, .png or .pdf")
    if answer is not None and not (verdict := check(question, answer)).valid:
        raise InputError(f"the answer is not legal, so it is not drawn: {verdict.errors[0]}")
    board = {"packing": packing.board, "crosses": crosses.board}[question["puzzle"]](question, answer)
    with house_style():
        content = file_of(sheet(board, title, None, ()), file_format)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
