"""Crosses that climb as far as one likes above a seed of two rows. docs/growth.md has the proof."""

from typing import NamedTuple

from gridproof.encodings.grid import Cell, Shape
from gridproof.reports.pictures import crosses, palette
from gridproof.reports.pictures.scene import Group, Lines, Scene, centre

# A cross of the pattern, at p, rests on those at p + step and p + 2·step. y runs down.
STEP_BY_CLASS = {0: (0, 1), 1: (-1, 1), 2: (1, 1), 4: (1, 0)}
PICTURED_WIDTH = 28


class Climb(NamedTuple):
    seed: Shape
    moves: list[Cell]

    @property
    def height(self) -> int:
        """In rows above the seed."""
        return -min(y for _, y in self.moves)


def class_of(cell: Cell) -> int:
    return (5 * cell[0] + cell[1]) % 7


def supports_of(cell: Cell) -> tuple[Cell, Cell]:
    (x, y), (dx, dy) = cell, STEP_BY_CLASS[class_of(cell)]
    return (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)


def climb(width: int) -> Climb:
    """The seed is the pattern's rows 0 and 1, so many cells wide. It is then played upwards, row by row."""
    seed = frozenset(cell for y in (0, 1) for cell in _row(y, range(width)))
    position, moves, y = set(seed), [], 0
    while any(row in (y, y + 1) for _, row in position):
        y -= 1
        # From the right, since the only supports within a row lie to the right.
        for cell in _row(y, range(width, -1, -1)):
            if position.issuperset(supports_of(cell)):
                position.add(cell)
                moves.append(cell)
    return Climb(seed, moves)


def climb_picture(play: Climb) -> Scene:
    """One move of each class, each on a row of its own, is shown with the two crosses that it rests on."""
    heights = dict(zip(STEP_BY_CLASS, range(-3, -13, -3), strict=True))
    spaced = {class_of(cell): cell for cell in play.moves if cell[1] == heights[class_of(cell)]}
    rows = [[centre(cell), centre(supports_of(cell)[1])] for cell in spaced.values()]
    marks = [
        Lines(rows, palette.ROW_OF_THREE, 1.1),
        crosses.discs(play.moves, palette.MOVE),
        *crosses.crosses(play.seed, palette.SEED),
        *crosses.crosses(list(spaced.values()), palette.SEARCHED[1]),
    ]
    return crosses.on_paper([*play.seed, *play.moves], 1, [Group(marks)])


def _row(y: int, columns: range) -> list[Cell]:
    return [(x, y) for x in columns if class_of((x, y)) in STEP_BY_CLASS]
