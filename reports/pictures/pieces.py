"""One piece as a drawing: its body, its set's hatching and its name."""

import math
from collections.abc import Iterator
from itertools import product

from gridproof.encodings.grid import Cell, Shape, bounding_box
from gridproof.encodings.lattice import SQUARE, Lattice
from gridproof.reports.pictures import palette
from gridproof.reports.pictures.outline import hatching, inner_lines, outline
from gridproof.reports.pictures.palette import Paint
from gridproof.reports.pictures.scene import Group, Label, Lines, Mark, Point, Scene, around, centre

GAP = 0.06  # left round each piece, so that two of one colour do not run together
LETTER_SIZE, SMALL_LETTER, SMALLEST_LETTER = 0.56, 0.42, 0.24
LETTER_WIDTH = 0.72  # of its size
HATCH_NORMALS: dict[str, Point] = {"-": (0, 1), "|": (1, 0), "/": (1, 1), "\\": (-1, 1)}


def body(cells: Shape, paint: Paint, gap: float = GAP, lattice: Lattice = SQUARE) -> list[Mark]:
    strokes = [
        stroke
        for direction in paint.hatching
        for stroke in hatching(outline(cells, GAP + 0.02, lattice), HATCH_NORMALS[direction])
    ]
    filled = Lines(outline(cells, gap, lattice), paint.outline, 0.04, paint.fill)
    return [filled, Lines(strokes, f"{paint.text}80", 0.035)] if strokes else [filled]


def name_marks(
    cells: Shape,
    name: str,
    paint: Paint,
    lattice: Lattice = SQUARE,
    *,
    is_small: bool = False,
    busy: Shape = frozenset(),
) -> Iterator[Mark]:
    """The name on each joined part, if possible not on a `busy` cell. A small one leaves room for points."""
    for part in lattice.regions(cells) if name else ():
        for label in _labels(part - busy or part, name, paint.text, lattice):
            sized = _lowered(label) if is_small else label
            if paint.hatching:
                yield _clearing(sized, paint.fill)
            yield sized


def loose_piece(
    cells: Shape, name: str, paint: Paint, lattice: Lattice = SQUARE, box: Shape = frozenset()
) -> Scene:
    """A piece off the board. Its cells can be counted, and so can the gaps between unjoined parts."""
    if not box and len(lattice.regions(cells)) > 1:
        left, top, right, bottom = bounding_box(cells)
        box = frozenset(product(range(left, right + 1), range(top, bottom + 1)))
    marks = [
        Lines(outline(box, 0, lattice), palette.GRID, 0.04, palette.WHITE),
        Lines(inner_lines(box, lattice), palette.GRID, 0.04),
        *body(cells, paint, 0, lattice),
        Lines(inner_lines(cells, lattice), paint.outline, 0.025),
        *name_marks(cells, name, paint, lattice),
    ]
    return around(cells | box, 0.03, [Group(marks)], lattice)


def caption(text: str) -> Scene:
    width = 0.46 * len(text)
    return Scene(0, 0, width, 1, [Group([Label((width / 2, 0.5), text, 0.62, palette.INK)])])


def _labels(part: Shape, name: str, colour: str, lattice: Lattice) -> list[Label]:
    """A long name lies along the longest row of cells, or takes two lines in a single cell."""
    if len(name) <= 2:
        return [Label(centre(_heart(part, lattice), lattice), name, letter_size(name, 1), colour)]
    run = max(_runs(part, lattice), key=len)
    (x, y), (u, v) = centre(run[0], lattice), centre(run[-1], lattice)
    if (size := letter_size(name, len(run))) >= SMALLEST_LETTER:
        return [Label(((x + u) / 2, (y + v) / 2), name, size, colour, runs_upwards=v - y > u - x)]
    half = (len(name) + 1) // 2
    size = letter_size(name[:half], 1)
    return [
        Label((x, y - 0.6 * size), name[:half], size, colour),
        Label((x, y + 0.6 * size), name[half:], size, colour),
    ]


def _lowered(label: Label) -> Label:
    x, y = label.centre
    return label._replace(centre=(x, y + 0.08), size=min(label.size, SMALL_LETTER))


def letter_size(name: str, cells: int) -> float:
    largest = LETTER_SIZE if len(name) == 1 else SMALL_LETTER
    return min(largest, (cells - 4 * GAP) / (LETTER_WIDTH * len(name)))


def _runs(cells: Shape, lattice: Lattice) -> Iterator[list[Cell]]:
    """The unbroken rows, and then, on squares, the unbroken columns."""
    for dx, dy in ((1, 0), (0, 1)) if lattice is SQUARE else ((1, 0),):
        for x, y in sorted(cells):
            if (x - dx, y - dy) not in cells:
                run = [(x, y)]
                while (following := (run[-1][0] + dx, run[-1][1] + dy)) in cells:
                    run.append(following)
                yield list(run)


def _heart(cells: Shape, lattice: Lattice) -> Cell:
    """The cell nearest to the others, where a letter sits best."""

    x, y = (sum(axis) / len(cells) for axis in zip(*(centre(cell, lattice) for cell in cells), strict=True))

    def remoteness(cell: Cell) -> tuple[float, int]:
        return round(math.dist(centre(cell, lattice), (x, y)), 6), -len(
            cells.intersection(lattice.beside(cell))
        )

    return min(sorted(cells), key=remoteness)


def _clearing(label: Label, fill: str) -> Lines:
    """A patch with no hatching, for the label to stand on."""
    (x, y), reach = label.centre, label.size * (LETTER_WIDTH * len(label.text) - 0.7) / 2
    dx, dy = (0, reach) if label.runs_upwards else (reach, 0)
    return Lines([[(x - dx, y - dy), (x + dx, y + dy)]], fill, 1.15 * label.size)
