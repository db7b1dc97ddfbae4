"""A play of crosses as a drawing."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from typing import Any

from gridproof.encodings.crosses.rules import DIRECTIONS, row_length
from gridproof.encodings.grid import Cell, Shape, bounding_box, cells_of
from gridproof.encodings.puzzle import Answer
from gridproof.reports.pictures import palette
from gridproof.reports.pictures.scene import Discs, Group, Label, Lines, Mark, Point, Scene, centre

RADIUS = 0.41
ROOM_TO_PLAY = 6
MOST_NUMBERED = 2000  # beyond this many moves the numbers are too small to read, and slow to draw


def seed_of(question: Mapping[str, Any]) -> Shape:
    return cells_of([row.replace("O", ".") for row in question.get("seed") or question["final"]])


def moves_of(answer: Answer | None) -> list[Cell]:
    return [(x, y) for x, y in answer["moves"]] if answer else []


def board(
    question: Mapping[str, Any],
    answer: Answer | None,
    *,
    detailed: bool = True,
    unplayable: Collection[Cell] = (),
) -> Scene:
    """The seed and the numbered moves. A small copy leaves out numbers and hints."""
    seed, moves = seed_of(question), moves_of(answer)
    unordered = cells_of(question.get("final", ())) - seed - set(moves)
    is_blank = answer is None and not unordered
    detailed = detailed and len(moves) <= MOST_NUMBERED
    groups = list(_rows_of_three(seed, moves)) if detailed else []
    groups.append(Group(crosses(seed, palette.SEED)))
    if detailed:
        groups += (numbered(cell, number) for number, cell in enumerate(moves, 1))
        empty_discs = discs(unordered.difference(unplayable), palette.MOVE)
        groups.append(Group([empty_discs, *crosses(unplayable, palette.UNPLAYABLE)]))
    else:
        groups.append(Group([discs({*moves, *unordered}, palette.SEARCHED[1])]))
    margin = ROOM_TO_PLAY if is_blank and detailed else 1
    return on_paper({*seed, *moves, *unordered}, margin, groups)


def on_paper(cells: Iterable[Cell], margin: int, groups: Sequence[Group]) -> Scene:
    """The groups on squared paper with no frame, since the grid goes on for ever."""
    left, top, right, bottom = bounding_box(cells)
    left, top, right, bottom = left - margin, top - margin, right + margin + 1, bottom + margin + 1
    x0, y0, x1, y1 = left - 0.25, top - 0.25, right + 0.25, bottom + 0.25
    lines: list[list[Point]] = [[(x, y0), (x, y1)] for x in range(left, right + 1)]
    lines += [[(x0, y), (x1, y)] for y in range(top, bottom + 1)]
    return Scene(x0, y0, x1 - x0, y1 - y0, [Group([Lines(lines, palette.GRID, 0.03)]), *groups])


def discs(cells: Iterable[Cell], paint: palette.Paint) -> Discs:
    return Discs([centre(cell) for cell in sorted(cells)], RADIUS, paint.fill, paint.outline)


def crosses(cells: Collection[Cell], paint: palette.Paint) -> list[Mark]:
    arm = 0.15
    strokes = [
        [(x - arm, y - slope * arm), (x + arm, y + slope * arm)]
        for x, y in map(centre, sorted(cells))
        for slope in (1, -1)
    ]
    return [discs(cells, paint), Lines(strokes, paint.text, 0.07)]


def rows_through(position: Set[Cell], cell: Cell, length: int = 3) -> list[list[Point]]:
    """The two ends of each row of that length that a cross on `cell` would be part of."""
    rows = []
    for dx, dy in DIRECTIONS:
        if row_length(position, cell, (dx, dy)) == length:
            x, y = cell
            while (x - dx, y - dy) in position:
                x, y = x - dx, y - dy
            rows.append([centre((x, y)), centre((x + (length - 1) * dx, y + (length - 1) * dy))])
    return rows


def _rows_of_three(seed: Shape, moves: Sequence[Cell]) -> Iterator[Group]:
    position = set(seed)
    for number, cell in enumerate(moves, 1):
        band = Lines(rows_through(position, cell), palette.ROW_OF_THREE, 1)
        yield Group([band], {"class": "row", "data-move": number}, is_hint=True)
        position.add(cell)


def numbered(cell: Cell, number: int) -> Group:
    size = min(0.42, 1.05 / len(str(number)))
    marks: list[Mark] = [
        discs([cell], palette.MOVE),
        Label(centre(cell), str(number), size, palette.MOVE.text),
    ]
    return Group(marks, {"class": "move", "data-move": number})
