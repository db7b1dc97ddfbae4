"""The results of a sweep's members, as a table for a person or for a spreadsheet."""

from collections.abc import Sequence

from gridproof.pipeline.console.table import aligned, figure
from gridproof.pipeline.formats.csv_text import csv_text
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.results.fields import Result
from gridproof.pipeline.results.wording import status_word

UNFINISHED = "not finished"
SIDES = ("width", "height", "depth")
FIGURES = ("value", "lower", "upper", "count", "count_distinct", "seconds")


def sweep_table(members: Sequence[Instance], results: Sequence[Result | None]) -> str:
    """A seed is shown too, since its member's name may be only a number."""
    rows = [("instance", "value or count", "status", "seed")]
    for member, result in zip(members, results, strict=True):
        status = str(result.get("error", status_word(result))) if result else UNFINISHED
        rows.append((member.name, (result and figure(result)) or "-", status, _seed(member)))
    has_seeds = any(seed for *_, seed in rows[1:])
    return aligned(rows if has_seeds else [row[:-1] for row in rows])


def sweep_csv(members: Sequence[Instance], results: Sequence[Result | None]) -> str:
    """A cell is empty where the figure is not known. Of an unfinished count, `lower` is the number found."""
    rows: list[Sequence[str | float | None]] = [("instance", *SIDES, "seed", "status", *FIGURES, "error")]
    for member, result in zip(members, results, strict=True):
        size = dict(zip(SIDES, getattr(member.puzzle, "size", ()), strict=False))
        status = status_word(result) if result else UNFINISHED
        figures = map((result or {}).get, (*FIGURES, "error"))
        rows.append((member.name, *map(size.get, SIDES), _seed(member), status, *figures))
    return csv_text(rows)


def _seed(member: Instance) -> str:
    return "/".join(member.puzzle.describe().get("seed", ()))
