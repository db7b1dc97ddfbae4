"""Restores the order of moves of a given position, or says why there is none."""

from collections.abc import Sequence

from gridproof.encodings.crosses.census import TURNS_BY_SYMMETRY
from gridproof.encodings.crosses.rules import (
    DIRECTIONS,
    Crosses,
    answer_of,
    is_playable,
    play_in_order,
    row_length,
)
from gridproof.encodings.grid import Cell, Shape, normalised
from gridproof.encodings.lattice import SQUARE
from gridproof.pipeline.engines.contract import Scoreboard
from gridproof.pipeline.engines.crosses_search.context import ENGINE, EXHAUSTIVE

MOST_NAMED = 12


def restore_order(puzzle: Crosses, scoreboard: Scoreboard) -> None:
    final = puzzle.seed | puzzle.added
    moves, left_over = play_in_order(puzzle.seed, puzzle.added)
    scoreboard.add_positions(1 + len(moves))
    if left_over:
        scoreboard.note("unplayable", [list(cell) for cell in left_over])
        scoreboard.note("reason", _why_left_over(final, left_over))
    elif reason := _why_not_symmetric(final, puzzle.symmetry):
        scoreboard.note("reason", reason)
    else:
        scoreboard.offer(answer_of(moves), ENGINE)
    scoreboard.exhaust(None, EXHAUSTIVE)


def _why_left_over(final: Shape, left_over: Sequence[Cell]) -> str:
    crowded = {c for c in left_over if any(row_length(final, c, step) > 3 for step in DIRECTIONS)}
    causes = {
        "In a row of four or more": sorted(crowded),
        "Without two earlier partners in a row of three": [c for c in left_over if c not in crowded],
    }
    sentences = [f"{cause}: {_named(cells)}." for cause, cells in causes.items() if cells]
    return " ".join(["No order plays every added cross.", *sentences])


def _why_not_symmetric(final: Shape, symmetry: str) -> str | None:
    """`symmetry` speaks of a complete position."""
    if symmetry == "none":
        return None
    if normalised(final) not in SQUARE.orientations(final, TURNS_BY_SYMMETRY[symmetry]):
        return f"The final position has no {symmetry} symmetry."
    near = {(x + sign * dx, y + sign * dy) for x, y in final for dx, dy in DIRECTIONS for sign in (1, -1)}
    if playable := sorted(cell for cell in near if is_playable(final, cell)):
        return f"The final position is not complete: a cross can be added at {_named(playable)}."
    return None


def _named(cells: Sequence[Cell]) -> str:
    rest = f" and {len(cells) - MOST_NAMED} more" if len(cells) > MOST_NAMED else ""
    return ", ".join(map(str, cells[:MOST_NAMED])) + rest
