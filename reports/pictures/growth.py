"""A strip, and a block of moves that repeats along it."""

from collections.abc import Mapping
from typing import Any

from gridproof.encodings.grid import Cell, bounding_box, shifted
from gridproof.encodings.growth.rules import Growth
from gridproof.encodings.puzzle import Answer
from gridproof.reports.pictures import palette
from gridproof.reports.pictures.crosses import crosses, discs, move_entry, moves_of, numbered, on_paper
from gridproof.reports.pictures.legend import Legend, key_entry
from gridproof.reports.pictures.markings import USUAL, Markings
from gridproof.reports.pictures.scene import Group, Lines, Point, Scene, centre
from gridproof.reports.words import Phrase

FEWEST_ROWS = 8
COLUMNS_OF_A_FREE_WIDTH = 10


def board(
    question: Mapping[str, Any], answer: Answer | None, *, detailed: bool = True, shown: Markings = USUAL
) -> Scene:
    puzzle = Growth(tuple(question["shift"]), question.get("width"), question.get("wraps", False))
    return _pattern(puzzle, moves_of(answer), detailed, shown) if answer else _strip(puzzle, shown)


def legend(question: Mapping[str, Any], answer: Answer | None, shown: Markings) -> Legend:
    cross = crosses([(0, 0)], palette.SEED)
    if answer is None:
        step = Lines([[(0.5, 0.5), (1.7, 0.5)]], palette.ROW_OF_THREE, 0.4)
        return Legend([key_entry("shift", step, *cross, cells=2)])
    block = move_entry(shown)._replace(meaning=Phrase("key.block"))
    return Legend(
        [key_entry("earlier", *cross), block, key_entry("later", discs([(0, 0)], palette.SEARCHED[1]))]
    )


def _strip(puzzle: Growth, shown: Markings) -> Scene:
    """With a line from one cell to its copy in the next period."""
    width, rows = puzzle.width or COLUMNS_OF_A_FREE_WIDTH, range(max(FEWEST_ROWS, 2 * puzzle.shift[1]))
    left: list[Point] = [(puzzle.left_edge(y), y + down) for y in rows for down in (0, 1)]
    ends = [puzzle.cell_at((width // 2, 0), period) for period in (0, 1)]
    step = Lines([list(map(centre, ends))], palette.ROW_OF_THREE, 0.4)
    cells = [(puzzle.left_edge(y) + column, y) for y in rows for column in (0, width - 1)]
    sides = Lines([left, [(x + width, y) for x, y in left]] if puzzle.width else [left], palette.FRAME, 0.1)
    return on_paper(cells, 1, [Group([sides, step, *crosses(ends, palette.SEED)])], shown)


def _pattern(puzzle: Growth, block: list[Cell], detailed: bool, shown: Markings) -> Scene:
    """The earlier blocks as the seed, one block numbered, and the later ones as plain discs."""
    (dx, dy), (_, top, _, bottom) = puzzle.shift, bounding_box(block)
    periods = range(1, 2 + (bottom - top + 3) // dy)
    columns = (-puzzle.width, 0, puzzle.width) if puzzle.wraps and puzzle.width else (0,)

    def copies(sign: int) -> set[Cell]:
        return {
            cell
            for n in periods
            for x in columns
            for cell in shifted(block, sign * n * dx + x, sign * n * dy)
        }

    moves = [((x + column, y), number) for column in columns for number, (x, y) in enumerate(block, 1)]
    now = {cell for cell, _ in moves}
    groups = [Group([*crosses(copies(-1), palette.SEED), discs(copies(1), palette.SEARCHED[1])])]
    groups += [numbered(*move, shown) for move in moves] if detailed else [Group([discs(now, palette.MOVE)])]
    return on_paper(copies(-1) | now | copies(1), 1, groups, shown)
