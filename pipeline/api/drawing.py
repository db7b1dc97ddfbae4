"""Drawing a puzzle or its answers."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.api.arguments import AnswerOrFile, FileName, as_answer, names_a_file
from gridproof.pipeline.audit.legal import require_legal
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import Instance, in_language
from gridproof.pipeline.storage import read_json_object
from gridproof.pipeline.verify import check
from gridproof.reports.pictures.markings import Marking, markings_named
from gridproof.reports.words import Words

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from gridproof.reports.sheet import Sheet

FORMATS = ("svg", "png", "pdf", "gif")
MARKINGS = tuple(map(str, Marking))


def draw(
    instance: Instance,
    answer: AnswerOrFile | None = None,
    *others: AnswerOrFile | None,
    out: FileName | IO[Any] | None = None,
    format: str | None = None,
    language: str | None = None,
    paper: str | None = None,
    per_page: int | None = None,
    text: str | None = None,
    show: str | Iterable[str] = (),
    hide: str | Iterable[str] = (),
    mistakes: bool = False,
    all_answers: bool = False,
) -> "Figure | None":
    """Draw answers, or with none the unsolved puzzle. docs/drawing.md explains the options.

    `out` is a file's name or an open file. Without it, the matplotlib figure is returned.
    """
    file_format = None if out is None else _format_of(out, format)
    sheet = sheet_of(
        instance, [answer, *others], language, text, show, hide, mistakes=mistakes, all_answers=all_answers
    )

    from gridproof.reports.draw import figure_of_sheet, file_of_sheet  # matplotlib is slow to load

    if out is None or file_format is None:
        return figure_of_sheet(sheet, paper, per_page)
    write_picture(out, file_of_sheet(sheet, file_format, paper, per_page))
    return None


def sheet_of(
    instance: Instance,
    sources: Sequence[AnswerOrFile | None],
    language: str | None = None,
    text: str | None = None,
    show: str | Iterable[str] = (),
    hide: str | Iterable[str] = (),
    *,
    mistakes: bool = False,
    all_answers: bool = False,
) -> "Sheet":
    words = Words((language or instance.language).lower())
    named = _named(sources, all_answers=all_answers)
    answers = [(_drawable(instance, source, mistakes=mistakes), name) for source, name in named]

    from gridproof.reports.sheet import Position, Sheet  # it loads matplotlib

    return Sheet(
        instance.without_presentation().describe(),
        [Position(answer, name if len(answers) > 1 else "") for answer, name in answers],
        words,
        title=in_language(instance.title, words.language),
        text=in_language(instance.text, words.language) if text is None else text,
        show=markings_named(show),
        hide=markings_named(hide),
    )


def _format_of(out: FileName | IO[Any], asked: str | None) -> str:
    """An open file with no name to go by gets SVG if it takes text, and otherwise PNG."""
    name = out if isinstance(out, str | PathLike) else getattr(out, "name", "")
    file_format = (asked or Path(str(name)).suffix).lower().removeprefix(".")
    takes_text = isinstance(out, io.TextIOBase)
    if not asked and name is not out and file_format not in FORMATS:
        return "svg" if takes_text else "png"
    if file_format not in FORMATS:
        suffixes = ", ".join(f".{known}" for known in FORMATS)
        raise InputError(f"{asked or name}: a picture's format, or the end of its name, is one of {suffixes}")
    if takes_text and file_format != "svg":
        raise InputError(f"a .{file_format} is not text, so its file must be opened with 'wb'")
    return file_format


def _named(
    sources: Sequence[AnswerOrFile | None], *, all_answers: bool
) -> Iterator[tuple[AnswerOrFile | None, str]]:
    """A file goes by its name, with its folder if another has that name too. The rest are numbered."""
    files = [Path(source) for source in sources if names_a_file(source)]
    are_names_distinct = len({file.name for file in files}) == len(files)
    drawn = [kept for source in sources for kept in (_kept_in(source) if all_answers else [source])]
    for number, source in enumerate(drawn, 1):
        if names_a_file(source):
            yield source, Path(source).name if are_names_distinct else str(source)
        else:
            yield source, "" if source is None else str(number)


def _kept_in(source: AnswerOrFile | None) -> list[Any]:
    """The answers in a result. Any other source is just itself."""
    result = read_json_object(Path(source)) if names_a_file(source) else source
    if isinstance(result, Mapping):
        kept = result.get("gallery") or result.get("answers")
        if kept and isinstance(kept, list) and all(isinstance(one, dict) for one in kept):
            return kept
    return [source]


def _drawable(instance: Instance, source: AnswerOrFile | None, *, mistakes: bool) -> Answer | None:
    if source is None:
        return None
    answer = as_answer(instance, source)
    errors = check(instance.puzzle.describe(), answer).errors
    can_be_marked = bool(errors) and not errors[0].startswith("form:")
    if mistakes and can_be_marked:
        return dict(answer)
    try:
        return require_legal(instance, answer, str(source) if names_a_file(source) else "the answer")
    except InputError as error:
        advice = "\nAsk for --mistakes to draw it with these marked." if can_be_marked else ""
        raise InputError(f"{error}{advice}") from None


def write_picture(out: FileName | IO[Any], content: bytes) -> None:
    if not isinstance(out, str | PathLike):
        out.write(content.decode() if isinstance(out, io.TextIOBase) else content)
        return
    try:
        Path(out).parent.mkdir(parents=True, exist_ok=True)
        Path(out).write_bytes(content)
    except OSError as error:
        raise InputError(f"{out}: cannot be written: {error.strerror}") from None
