"""A packing's clues as marks: cells to cover or leave empty, points, and the counts of rows and columns."""

from collections.abc import Iterable, Iterator

from gridproof.encodings.grid import Cell, Shape
from gridproof.encodings.packing import Packing
from gridproof.reports.pictures import palette
from gridproof.reports.pictures.legend import KeyEntry, key_entry
from gridproof.reports.pictures.palette import Paint
from gridproof.reports.pictures.scene import Discs, Group, Label, Mark, Point, Scene, centre

RADIUS = 0.25


def cells_to_cover(puzzle: Packing) -> Shape:
    """None are marked when all must be covered: the rules say that in a sentence."""
    return frozenset() if puzzle.cover == puzzle.board - puzzle.keep_empty else puzzle.cover


def open_clues(puzzle: Packing, uncovered: Shape) -> Iterator[Mark]:
    """Points have the middle of a cell, unless a circle does."""
    black, white = cells_to_cover(puzzle) & uncovered, puzzle.keep_empty & uncovered
    yield _circles(black, palette.INK)
    yield _circles(white, palette.WHITE)
    yield from _points(puzzle, black | white, palette.INK, in_corner=True)
    yield from _points(puzzle, uncovered - black - white, palette.MUTED, in_corner=False)


def covered_clues(puzzle: Packing, cells: Shape, paint: Paint) -> Iterator[Mark]:
    """Under a piece they shrink into the corners, clear of its name."""
    for marked, fill in ((cells_to_cover(puzzle), palette.INK), (puzzle.keep_empty, palette.WHITE)):
        if corners := [(x + 0.79, y + 0.79) for x, y in sorted(marked & cells)]:
            yield Discs(corners, 0.095, fill, palette.WHITE if fill == palette.INK else palette.INK, 0.03)
    yield from _points(puzzle, cells, paint.text, in_corner=True)


def with_counts(scene: Scene, puzzle: Packing) -> Scene:
    """To the right of the rows and under the columns, as in Battleships."""
    right, bottom = puzzle.width + 0.55, puzzle.height + 0.55
    counts: list[tuple[Point, int | None]] = [((right, y + 0.5), n) for y, n in enumerate(puzzle.row_counts)]
    counts += [((x + 0.5, bottom), n) for x, n in enumerate(puzzle.column_counts)]
    labels = [_count(place, count) for place, count in counts if count is not None]
    room = scene.padded(right=0.9 * bool(puzzle.row_counts), bottom=0.9 * bool(puzzle.column_counts))
    return room.with_groups(Group(labels))


def clue_key(puzzle: Packing) -> Iterator[KeyEntry]:
    if cells_to_cover(puzzle):
        yield key_entry("cover", _circles([(0, 0)], palette.INK))
    if puzzle.keep_empty:
        yield key_entry("keep_empty", _circles([(0, 0)], palette.WHITE))


def _circles(cells: Iterable[Cell], fill: str) -> Discs:
    return Discs(list(map(centre, sorted(cells))), RADIUS, fill, palette.INK, 0.05)


def _count(place: Point, count: int) -> Label:
    return Label(place, str(count), 0.5, palette.INK, is_bold=True)


def _points(puzzle: Packing, cells: Shape, colour: str, *, in_corner: bool) -> Iterator[Label]:
    for x, y in sorted(cells & puzzle.points.keys()):
        text = str(puzzle.points[x, y]).replace("-", "−")
        size = min(0.24 if in_corner else 0.42, 1.1 / len(text))
        place = (x + 0.12 + 0.36 * size * len(text), y + 0.23) if in_corner else centre((x, y))
        yield Label(place, text, size, colour)
