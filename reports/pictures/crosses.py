"""A play of crosses as a drawing."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from typing import Any

from gridproof.encodings.crosses.rules import DIRECTIONS, row_length
from gridproof.encodings.grid import Cell, Shape, cells_of
from gridproof.encodings.puzzle import Answer
from gridproof.reports.pictures import palette
from gridproof.reports.pictures.legend import KeyEntry, Legend, key_entry
from gridproof.reports.pictures.markings import USUAL, Marking, Markings
from gridproof.reports.pictures.overlays import with_coordinates
from gridproof.reports.pictures.scene import (
    Discs,
    Group,
    Label,
    Lines,
    Mark,
    Point,
    Scene,
    Stage,
    around,
    centre,
)
from gridproof.reports.words import Phrase

RADIUS = 0.41
ROOM_TO_PLAY = 6
MOST_NUMBERED = 2000  # beyond this many moves the numbers are too small to read, and slow to draw
MOST_STAGES = 100


def seed_of(question: Mapping[str, Any]) -> Shape:
    return cells_of([row.replace("O", ".") for row in question.get("seed") or question["final"]])


def moves_of(answer: Answer | None) -> list[Cell]:
    return [(x, y) for x, y in answer["moves"]] if answer else []


def board(
    question: Mapping[str, Any],
    answer: Answer | None,
    *,
    detailed: bool = True,
    shown: Markings = USUAL,
    unplayable: Collection[Cell] = (),
) -> Scene:
    """The seed and the numbered moves. A small copy leaves out numbers and hints."""
    seed, moves = seed_of(question), moves_of(answer)
    unordered = _unordered(question, answer)
    margin = ROOM_TO_PLAY if detailed and answer is None and not unordered else 1
    groups = [Group(crosses(seed, palette.SEED))]
    if detailed and len(moves) <= MOST_NUMBERED:
        groups[:0] = _rows_of_three(seed, moves, shown)
        groups += (numbered(cell, number, shown) for number, cell in enumerate(moves, 1))
        empty_discs = discs(unordered.difference(unplayable), palette.MOVE)
        groups.append(Group([empty_discs, *crosses(unplayable, palette.UNPLAYABLE)]))
    else:
        groups.append(Group([discs({*moves, *unordered}, palette.SEARCHED[1])]))
    return on_paper({*seed, *moves, *unordered}, margin, groups, shown)


def legend(question: Mapping[str, Any], answer: Answer | None, shown: Markings) -> Legend:
    key = [key_entry("seed", *crosses([(0, 0)], palette.SEED))]
    if moves := moves_of(answer):
        key.append(move_entry(shown) if len(moves) <= MOST_NUMBERED else _unnumbered_entry())
        if Marking.ROWS in shown:
            key.append(key_entry("row", Lines([[(0.5, 0.5), (2.5, 0.5)]], palette.ROW_LINE, 0.1), cells=3))
    if _unordered(question, answer):
        key.append(key_entry("unordered", discs([(0, 0)], palette.MOVE)))
    return Legend(key)


def move_entry(shown: Markings) -> KeyEntry:
    return key_entry("move" if Marking.LABELS in shown else "added", *numbered((0, 0), 1, shown).marks)


def _unnumbered_entry() -> KeyEntry:
    return key_entry("added", discs([(0, 0)], palette.SEARCHED[1]))


def animation(question: Mapping[str, Any], answer: Answer, shown: Markings) -> tuple[Scene, list[Stage]]:
    """The board before the first move, and the stages of the play. A long play has several moves in each."""
    seed, moves = seed_of(question), moves_of(answer)
    if len(moves) > MOST_NUMBERED:
        shown -= {Marking.LABELS}
    position, step = set(seed), max(1, math.ceil(len(moves) / MOST_STAGES))
    stages = [Stage([], [], Phrase("sheet.start", crosses=len(seed)))]
    for done in range(0, len(moves), step):
        played = moves[done : done + step]
        position.update(played)
        added: list[Mark] = [discs(played, palette.MOVE)]
        if Marking.LABELS in shown:
            added += (_number(cell, number) for number, cell in enumerate(played, done + 1))
        rows = rows_through(position, played[0]) if step == 1 else []
        newest = Discs(list(map(centre, played)), RADIUS, "none", palette.ROW_LINE, 0.1)
        caption = Phrase("sheet.move", number=done + len(played), moves=len(moves), crosses=len(position))
        stages.append(Stage(added, [Lines(rows, f"{palette.ROW_OF_THREE}66", 1), newest], caption))
    stages.append(Stage([], [], stages[-1].caption))
    return on_paper(position, 1, [Group(crosses(seed, palette.SEED))], shown), stages


def _unordered(question: Mapping[str, Any], answer: Answer | None) -> Shape:
    return cells_of(question.get("final", ())) - seed_of(question) - set(moves_of(answer))


def on_paper(cells: Iterable[Cell], margin: int, groups: Sequence[Group], shown: Markings = USUAL) -> Scene:
    """The groups on squared paper with no frame, since the grid goes on for ever."""
    paper = around(cells, margin + 0.25, groups)
    left, top, right, bottom = paper.left, paper.top, paper.left + paper.width, paper.top + paper.height
    if Marking.GRID in shown:
        lines: list[list[Point]] = [[(x, top), (x, bottom)] for x in range(math.ceil(left), math.ceil(right))]
        lines += [[(left, y), (right, y)] for y in range(math.ceil(top), math.ceil(bottom))]
        paper = paper._replace(groups=[Group([Lines(lines, palette.RULING, 0.025)]), *groups])
    return with_coordinates(paper) if Marking.COORDINATES in shown else paper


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


def _rows_of_three(seed: Shape, moves: Sequence[Cell], shown: Markings) -> Iterator[Group]:
    """Lines under the crosses, or else broad bands that a page's script shows one at a time."""
    position = set(seed)
    for number, cell in enumerate(moves, 1):
        rows = rows_through(position, cell)
        if Marking.ROWS in shown:
            yield Group([Lines(rows, palette.ROW_LINE, 0.1)])
        else:
            yield Group(
                [Lines(rows, palette.ROW_OF_THREE, 1)], {"class": "row", "data-move": number}, is_hint=True
            )
        position.add(cell)


def numbered(cell: Cell, number: int, shown: Markings) -> Group:
    label = [_number(cell, number)] if Marking.LABELS in shown else []
    return Group([discs([cell], palette.MOVE), *label], {"class": "move", "data-move": number})


def _number(cell: Cell, number: int) -> Label:
    return Label(centre(cell), str(number), min(0.42, 1.05 / len(str(number))), palette.MOVE.text)
