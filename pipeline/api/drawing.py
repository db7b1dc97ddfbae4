"""Drawing a puzzle or an answer."""

from pathlib import Path

from gridproof.pipeline.api.arguments import AnswerOrFile, FileName, legal
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import Instance

PICTURE_SUFFIXES = (".svg", ".png", ".pdf")


def draw(instance: Instance, answer: AnswerOrFile | None = None, *, out: FileName) -> None:
    """Draw a legal answer, or with none the unsolved puzzle, as .svg, .png or .pdf."""
    path = Path(out)
    if path.suffix.lower() not in PICTURE_SUFFIXES:
        raise InputError(f"{path}: the picture's name must end in {', '.join(PICTURE_SUFFIXES)}")
    checked = None if answer is None else legal(instance, answer)

    from gridproof.reports.draw import draw as draw_question  # matplotlib is slow to load

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draw_question(instance.puzzle.describe(), checked, path, instance.title)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
