"""Reads a layout as people send it."""

from collections.abc import Container, Hashable, Iterable

from gridproof.encodings.lattice import CUBIC
from gridproof.encodings.packing import Packing
from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.contest.finder import Finder, NoLayout
from gridproof.pipeline.contest.layers import SKIPPED, in_plain_rows
from gridproof.pipeline.contest.marks import Interpreter
from gridproof.pipeline.contest.notations import Reading
from gridproof.pipeline.contest.sheets import Sheet, sheets_of_text
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.pictures import LAYOUT_BLANKS, Grid, grid_of, lines_of, marks_of
from gridproof.pipeline.formats.tables import read_table, without_comments


def read_layout(puzzle: Packing, text: str) -> Answer:
    """A file that is nothing but a grid may also leave out empty cells at the ends of its rows."""
    interpreter = Interpreter(puzzle)
    text = in_plain_rows(puzzle, text, interpreter.notations.name_in)
    width, height = interpreter.flat_size
    finder = Finder(interpreter)
    whole: Grid = []
    plain: Reading | None = None
    try:
        whole = _whole_grid(without_comments(text), width, height)
        if len(whole) == height and all(len(row) <= width for row in whole):
            plain = interpreter.read(whole)
    except InputError as error:
        finder.doubts.append((0, str(error)))
    if plain and plain.verdict.valid:
        return plain.accepted()
    try:
        found = finder.find(list(sheets_of_text(text, width)), text)
    except NoLayout:
        if plain:
            return plain.accepted()
        if puzzle.lattice is CUBIC or not _is_lettered(whole, interpreter.notations.names):
            raise
        # It is plainly a layout, and the verifier can say what is wrong with it, such as its size.
        return {"layout": ["".join(map(_shown, row)).ljust(width, ".") for row in whole]}
    return (found if found.verdict.valid else plain or found).accepted()


def find_layout(puzzle: Packing, sheets: Iterable[Sheet]) -> Answer:
    return Finder(Interpreter(puzzle)).find(list(sheets)).accepted()


def _whole_grid(text: str, width: int, height: int) -> Grid:
    if table := read_table(text):
        return _without_empty_edges(table, width, height)
    lines = lines_of(
        "\n".join(line for line in text.split("\n") if line != SKIPPED), max(limits.PICTURE_SIDE, height)
    )
    words = [line.split() for line in lines]
    return words if all(len(row) == width for row in words) else grid_of(lines)


def _is_lettered(grid: Grid, names: Container[str]) -> bool:
    """A blank line could be an empty row or only spacing, so a grid that has one is not plain enough."""
    marks = marks_of(grid, LAYOUT_BLANKS).values()
    return bool(marks) and all(grid) and all(len(mark) == 1 and mark in names for mark in marks)


def _shown(mark: str) -> str:
    return "." if mark in LAYOUT_BLANKS else mark


def _without_empty_edges(table: Grid, width: int, height: int) -> Grid:
    """A spreadsheet saves the cells in use, not the board: its empty edges may be short or long."""
    marks = marks_of(table, {"."})
    kept = (c for c, mark in marks.items() if mark not in LAYOUT_BLANKS or (c[0] < width and c[1] < height))
    lengths = {y: x + 1 for x, y in kept}
    rows = max(height, 1 + max(lengths, default=0))
    return [[marks.get((x, y), ".") for x in range(lengths.get(y, 0))] for y in range(rows)]


def layout_shape(puzzle: Packing, answer: Answer) -> Hashable:
    """Equal for two layouts exactly when a symmetry of the puzzle takes one to the other."""
    return puzzle.symmetries.representative(puzzle.placements_in(answer))
