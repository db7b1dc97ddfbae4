"""One piece as a drawing: its body, its set's hatching and its name."""

from collections.abc import Iterator

from gridproof.encodings.grid import EDGE_STEPS, Cell, Shape, bounding_box
from gridproof.encodings.lattice import SQUARE
from gridproof.reports.pictures import palette
from gridproof.reports.pictures.outline import inner_lines, outline
from gridproof.reports.pictures.palette import Paint
from gridproof.reports.pictures.scene import Group, Label, Lines, Mark, Point, Scene, around, centre

GAP = 0.06  # left round each piece, so that two of one colour do not run together
LETTER_SIZE, SMALL_LETTER, SMALLEST_LETTER = 0.56, 0.42, 0.24
LETTER_WIDTH = 0.72  # of its size
# The ends of the lines that hatch a cell. They join up with those of the next cell.
HATCHES: dict[str, list[tuple[Point, Point]]] = {
    "-": [((0, y), (1, y)) for y in (0.25, 0.75)],
    "|": [((x, 0), (x, 1)) for x in (0.25, 0.75)],
    "/": [((0, k), (k, 0)) for k in (0.25, 0.75)] + [((k, 1), (1, k)) for k in (0.25, 0.75)],
    "\\": [((0, k), (1 - k, 1)) for k in (0.25, 0.75)] + [((k, 0), (1, 1 - k)) for k in (0.25, 0.75)],
}


def body(cells: Shape, paint: Paint, gap: float = GAP) -> list[Mark]:
    strokes = [
        [_inside(cells, cell, end) for end in ends]
        for direction in paint.hatching
        for cell in sorted(cells)
        for ends in HATCHES[direction]
    ]
    filled = Lines(outline(cells, gap), paint.outline, 0.04, paint.fill)
    return [filled, Lines(strokes, f"{paint.text}80", 0.035)] if strokes else [filled]


def name_marks(cells: Shape, name: str, paint: Paint, *, is_small: bool = False) -> Iterator[Mark]:
    """The name on each joined part of the piece. A small one leaves the cell's corners free."""
    for part in SQUARE.regions(cells):
        for label in _labels(part, name, paint.text):
            sized = _lowered(label) if is_small else label
            if paint.hatching:
                yield _clearing(sized, paint.fill)
            yield sized


def loose_piece(cells: Shape, name: str, paint: Paint) -> Scene:
    """A piece off the board. Its cells can be counted, and so can the gaps between unjoined parts."""
    left, top, right, bottom = bounding_box(cells)
    box = frozenset((x, y) for x in range(left, right + 1) for y in range(top, bottom + 1))
    marks: list[Mark] = []
    if len(SQUARE.regions(cells)) > 1:
        marks += [
            Lines(outline(box), palette.GRID, 0.04, palette.WHITE),
            Lines(inner_lines(box), palette.GRID, 0.04),
        ]
    marks += [*body(cells, paint, gap=0), Lines(inner_lines(cells), paint.outline, 0.025)]
    return around(cells, 0.03, [Group([*marks, *(name_marks(cells, name, paint) if name else ())])])


def _inside(cells: Shape, cell: Cell, point: Point) -> Point:
    """A point of the cell's edge, drawn back where that edge is the piece's own."""
    (x, y), (u, v), margin = cell, point, GAP + 0.02
    left, right = (0 if (x + step, y) in cells else margin for step in (-1, 1))
    top, bottom = (0 if (x, y + step) in cells else margin for step in (-1, 1))
    return x + min(max(u, left), 1 - right), y + min(max(v, top), 1 - bottom)


def _labels(part: Shape, name: str, colour: str) -> list[Label]:
    """A long name lies along the longest row of cells, or takes two lines in a single cell."""
    if len(name) <= 2:
        return [Label(centre(_heart(part)), name, _size(name, 1), colour)]
    run = max(_runs(part), key=len)
    (x, y), (u, v) = centre(run[0]), centre(run[-1])
    if (size := _size(name, len(run))) >= SMALLEST_LETTER:
        return [Label(((x + u) / 2, (y + v) / 2), name, size, colour, runs_upwards=y != v)]
    half = (len(name) + 1) // 2
    size = _size(name[:half], 1)
    return [
        Label((x, y - 0.6 * size), name[:half], size, colour),
        Label((x, y + 0.6 * size), name[half:], size, colour),
    ]


def _lowered(label: Label) -> Label:
    x, y = label.centre
    return label._replace(centre=(x, y + 0.08), size=min(label.size, SMALL_LETTER))


def _size(name: str, cells: int) -> float:
    largest = LETTER_SIZE if len(name) == 1 else SMALL_LETTER
    return min(largest, (cells - 4 * GAP) / (LETTER_WIDTH * len(name)))


def _runs(cells: Shape) -> Iterator[list[Cell]]:
    """The unbroken rows, and then the unbroken columns."""
    for dx, dy in ((1, 0), (0, 1)):
        for x, y in sorted(cells):
            if (x - dx, y - dy) not in cells:
                run = [(x, y)]
                while (following := (run[-1][0] + dx, run[-1][1] + dy)) in cells:
                    run.append(following)
                yield list(run)


def _heart(cells: Shape) -> Cell:
    """The cell nearest to the others, where a letter sits best."""

    def remoteness(cell: Cell) -> tuple[int, int]:
        x, y = cell
        beside = sum((x + dx, y + dy) in cells for dx, dy in EDGE_STEPS)
        return sum((x - u) ** 2 + (y - v) ** 2 for u, v in cells), -beside

    return min(sorted(cells), key=remoteness)


def _clearing(label: Label, fill: str) -> Lines:
    """A patch with no hatching, for the label to stand on."""
    (x, y), reach = label.centre, label.size * (LETTER_WIDTH * len(label.text) - 0.7) / 2
    dx, dy = (0, reach) if label.runs_upwards else (reach, 0)
    return Lines([[(x - dx, y - dy), (x + dx, y + dy)]], fill, 1.15 * label.size)
