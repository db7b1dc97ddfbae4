"""Why a puzzle has no answer. A result's `reason` is English, so this works it out again from the rules."""

from collections.abc import Iterator

from gridproof.encodings.crosses.census import TURNS_BY_SYMMETRY
from gridproof.encodings.crosses.rules import DIRECTIONS, Crosses, play_in_order, row_length
from gridproof.encodings.grid import Cell, normalised
from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing import Packing
from gridproof.encodings.packing.obstacles import first_obstacle
from gridproof.reports.site.report import Report
from gridproof.reports.words import Phrase

MOST_NAMED = 12


def reasons(report: Report) -> Iterator[Phrase]:
    puzzle = report.run.instance.puzzle
    if not report.known.refutation:
        return
    if isinstance(puzzle, Crosses) and puzzle.criterion.takes_any_answer:
        yield from _why_no_order(puzzle)
    elif isinstance(puzzle, Packing) and (obstacle := first_obstacle(puzzle)):
        kind, facts = obstacle
        sources = {
            gap: Phrase(f"obstacle.going_by.{facts[gap]}") for gap in ("demand", "supply") if gap in facts
        }
        yield Phrase(f"obstacle.{kind}", **{**facts, **sources})


def _why_no_order(puzzle: Crosses) -> Iterator[Phrase]:
    final = puzzle.seed | puzzle.added
    _, left_over = play_in_order(puzzle.seed, puzzle.added)
    if left_over:
        yield Phrase("no_order.left_over")
        crowded = [
            cell for cell in left_over if any(row_length(final, cell, step) > 3 for step in DIRECTIONS)
        ]
        causes = {"crowded": crowded, "unsupported": sorted(set(left_over) - set(crowded))}
        yield from (
            Phrase(f"no_order.{cause}", cells=_named(cells)) for cause, cells in causes.items() if cells
        )
    elif puzzle.symmetry != "none":
        is_symmetric = normalised(final) in SQUARE.orientations(final, TURNS_BY_SYMMETRY[puzzle.symmetry])
        yield Phrase("no_order.incomplete" if is_symmetric else "no_order.asymmetric")


def _named(cells: list[Cell]) -> str:
    return ", ".join(map(str, cells[:MOST_NAMED])) + ("…" if len(cells) > MOST_NAMED else "")
