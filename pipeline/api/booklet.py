"""A round as two PDFs: every instance's sheet, and their solutions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from gridproof.pipeline.api.drawing import sheet_of, write_picture
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.results.fields import Result, answer_in
from gridproof.reports.draw import booklet
from gridproof.reports.pictures.markings import Marking
from gridproof.reports.puzzles import objective_key
from gridproof.reports.sheet import Position, Sheet
from gridproof.reports.words import Phrase


def require_pdf(out: Path) -> None:
    if out.suffix.lower() != ".pdf":
        raise InputError(f"{out}: a booklet must be a .pdf; for a picture, choose one with --instance NAME")


def draw_round(instances: Sequence[Instance], out: Path, paper: str | None, **options: Any) -> None:
    """The options are those of `sheet_of`."""
    sheets = (sheet_of(instance, [None], **options) for instance in instances)
    write_picture(out, booklet(_titled(instances, sheets), paper))


def draw_solutions(
    instances: Sequence[Instance], results: Sequence[Result], out: Path, paper: str | None, **options: Any
) -> None:
    sheets = (
        sheet_of(instance, [answer_in(result) or None], **options)
        for instance, result in zip(instances, results, strict=True)
    )
    write_picture(out, booklet(map(_as_solution, _titled(instances, sheets), results), paper))


def _titled(instances: Sequence[Instance], sheets: Iterable[Sheet]) -> Iterator[Sheet]:
    """The numbers lead from a puzzle to its solution."""
    for number, (instance, sheet) in enumerate(zip(instances, sheets, strict=True), 1):
        title = sheet.title or instance.name
        yield replace(sheet, title=f"{number}. {title}" if len(instances) > 1 else title)


def _as_solution(sheet: Sheet, result: Result) -> Sheet:
    answer, words = sheet.positions[0].answer, sheet.words
    return replace(
        sheet,
        title=words("sheet.solution", title=sheet.title),
        positions=[Position(answer, "\n".join(map(words, _remarks(sheet, result))))],
        hide=sheet.hide | ({Marking.RULES, Marking.PIECES} - sheet.show),
    )


def _remarks(sheet: Sheet, result: Result) -> Iterator[Phrase]:
    """What the picture does not say: a count, or that there is no answer, or none known to be best."""
    if result["status"] == "infeasible":
        yield Phrase("sheet.impossible")
    elif result["count"] is not None:
        yield Phrase(f"{objective_key(sheet.question)}.value", value=result["count"])
    elif sheet.question["objective"] == "count" and (result["found"] or 0) > 1:
        yield Phrase("sheet.several", number=result["found"])
    elif sheet.question["objective"] == "count":
        yield Phrase("sheet.uncounted")
    elif sheet.positions[0].answer is None:
        yield Phrase("sheet.unsolved")
    elif result["status"] != "optimal":
        yield Phrase("sheet.unproved")
