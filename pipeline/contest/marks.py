"""What the marks of a board-sized grid mean. A mark may name a piece, stand for a set, or be any label."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from math import prod
from string import ascii_letters
from typing import NamedTuple

from gridproof.encodings.grid import Cell, Shape
from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.packing.placements import LETTERS
from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.contest.cutting import Area, cut_into_pieces
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.messages import quoted
from gridproof.pipeline.formats.pictures import LAYOUT_BLANKS, Grid, marks_of
from gridproof.pipeline.formats.rejection import IllegalAnswer
from gridproof.pipeline.formats.text import latin
from gridproof.pipeline.verify import Verdict, check

COPY_NUMBER = re.compile(r"(?<=.)#[0-9]+$")
NUMBER = re.compile("-?[0-9]+")
BEFORE_A_SET = ("", ":", "-", "_")
WRITE_DOTS = "write `.` for an empty cell"
COLOURLESS = frozenset("⬜⬛⚪⚫□◻◼▫▪")

CellsByMark = Mapping[str, Shape]


class Reading(NamedTuple):
    """`answer` is None for a grid that is plainly illegal and yet cannot be written as pieces."""

    answer: Answer | None
    verdict: Verdict
    cells: Shape

    def accepted(self) -> Answer:
        if self.answer is None:
            raise IllegalAnswer(*self.verdict.errors)
        return self.answer


def areas_of(marks: Mapping[Cell, str]) -> CellsByMark:
    cells = defaultdict(set)
    for cell, mark in marks.items():
        cells[mark].add(cell)
    return {mark: frozenset(cells[mark]) for mark in sorted(cells)}


def names_of(puzzle: Packing) -> dict[str, tuple[str, int | None]]:
    """The marks that name a piece, each with that piece and with its set if the mark says so."""
    names: dict[str, tuple[str, int | None]] = {}
    for name, set_index in puzzle.stock:
        names |= {f"{name}{sign}{set_index + 1}": (name, set_index) for sign in BEFORE_A_SET}
        if name in ascii_letters and len(name) == 1:
            names[name.lower()] = name, 1
    names |= {name: (name, None) for name, _ in puzzle.stock}
    return {latin(mark): meaning for mark, meaning in names.items()}


class Interpreter:
    def __init__(self, puzzle: Packing) -> None:
        self.puzzle, self.question, self.names = puzzle, puzzle.describe(), names_of(puzzle)
        self.lattice = puzzle.lattice
        self.shapes = {piece.name: set[Shape]() for piece in puzzle.stock.values()}
        for piece in puzzle.stock.values():
            self.shapes[piece.name].update(self.lattice.orientations(piece.shape))
        self.all_shapes = set[Shape]().union(*self.shapes.values())
        self.flat_size = puzzle.width, prod(puzzle.size[1:])
        self.needs_every_piece = all(piece.least == piece.most for piece in puzzle.stock.values())
        pictures = [*self.question["board"], *self.question.get("given", ())]
        self.rows_of_the_puzzle = {row.rstrip(".") for row in pictures if isinstance(row, str)} - {""}

    def read(self, grid: Grid) -> Reading:
        """The legal reading, or else the one with the fewest errors. Raises `InputError` if there is none."""
        marks = self._marks(grid)
        if self._shows_the_points(marks) and not all(map(NUMBER.fullmatch, marks.values())):
            marks = {cell: mark for cell, mark in marks.items() if not NUMBER.fullmatch(mark)}
        areas = self._areas(marks, LAYOUT_BLANKS)
        readings, doubts = self._readings(areas)
        is_legal = any(reading.verdict.valid for reading in readings)
        blanks = {marks.get(cell, ".") for cell in self.puzzle.usable} & LAYOUT_BLANKS
        if not blanks:
            for sign in self._own_signs(areas, is_legal):
                others = {mark: areas[mark] for mark in areas if mark != sign}
                readings += self._readings(others, is_guess=True)[0]
        elif not areas or not all(map(self.name_in, areas)):
            # A sign such as `0` may be a label, and probably is one where another sign marks empty cells.
            for sign in sorted(blanks - {"."}):
                with_sign = self._areas(marks, LAYOUT_BLANKS - {sign})
                legal = [reading for reading in self._readings(with_sign)[0] if reading.verdict.valid]
                if len(blanks) > 1 and legal:
                    return legal[0]
                if len(blanks) > 1 and is_legal and self._may_hide_a_piece(with_sign[sign]):
                    raise InputError(f"it is not clear whether {sign!r} is a piece; {WRITE_DOTS}")
                readings += legal
        if sum(reading.verdict.valid for reading in readings) > 1:
            raise InputError(f"it is not clear which mark stands for no piece; {WRITE_DOTS}")
        if not readings:
            raise InputError(doubts[0] if doubts else "the marks do not form the puzzle's pieces")
        return min(readings, key=lambda reading: len(reading.verdict.errors))

    def is_the_puzzle(self, grid: Grid) -> bool:
        """A reply may quote the board, its points or the given pieces."""
        marks = self._marks(grid)
        if self._shows_the_points(marks):
            marks = {cell: mark for cell, mark in marks.items() if not NUMBER.fullmatch(mark)}
        drawn = {cell for cell in marks if marks[cell] not in LAYOUT_BLANKS}
        is_board = drawn == self.puzzle.board and len({marks[cell] for cell in drawn}) == 1
        return is_board or not drawn or drawn == {cell for piece in self.puzzle.given for cell in piece.cells}

    def looks_like_a_piece(self, cells: Shape) -> bool:
        return self.lattice.normalised(self._cell(*cell) for cell in cells) in self.all_shapes

    def name_in(self, mark: str) -> tuple[str, int | None] | None:
        return self.names.get(COPY_NUMBER.sub("", mark))

    def _marks(self, grid: Grid) -> dict[Cell, str]:
        return {self._cell(*cell): mark for cell, mark in marks_of(grid, {"", "."}).items()}

    def _cell(self, x: int, row: int) -> Cell:
        """The rows of a cubic board are those of its layers, one after another."""
        layer, y = divmod(row, self.puzzle.height)
        return (x, y, layer) if self.lattice.dimensions == 3 else (x, row)

    def _shows_the_points(self, marks: Mapping[Cell, str]) -> bool:
        """Whether each cell that has no piece's mark has its points, as when pieces are written over them."""
        shown = {cell: marks.get(cell, "0") for cell in self.puzzle.usable}
        numbers = {cell: mark for cell, mark in shown.items() if NUMBER.fullmatch(mark)}
        points = self.puzzle.points
        return bool(points) and all(mark == str(points.get(cell, 0)) for cell, mark in numbers.items())

    def _areas(self, marks: Mapping[Cell, str], blanks: Set[str]) -> CellsByMark:
        """Without the signs that only show the board's holes."""
        marks = {cell: mark for cell, mark in marks.items() if mark not in blanks}
        if self.puzzle.sets == 1 and all(mark.islower() for mark in marks.values()):
            marks = {cell: mark if self._is_bare(mark) else mark.upper() for cell, mark in marks.items()}
        areas = areas_of(marks).items()
        return {mark: area for mark, area in areas if mark[0].isalnum() or area & self.puzzle.usable}

    def _is_bare(self, mark: str) -> bool:
        """Whether it is a piece's name and no more: it says nothing of a set."""
        meaning = self.name_in(mark)
        return meaning is not None and meaning[1] is None

    def _own_signs(self, areas: CellsByMark, is_legal: bool) -> list[str]:
        """Where no cell is blank, the marks that may be the writer's own sign for an empty one."""
        if self.puzzle.must_cover >= self.puzzle.usable:
            return []
        unnamed = [mark for mark in areas if not self.name_in(mark)]
        signs = [mark for mark in unnamed if not mark[0].isalnum()]
        if unlike_the_rest := sorted(COLOURLESS.intersection(signs)) or signs * (len(signs) == 1):
            return unlike_the_rest
        return [] if is_legal else [mark for mark in unnamed if not self._may_hide_a_piece(areas[mark])]

    def _may_hide_a_piece(self, cells: Shape) -> bool:
        """Whether taking these cells for empty could drop a piece, sound or not, from a layout unnoticed."""
        is_small = len(cells) <= 1 + max(map(len, self.all_shapes))
        return not self.needs_every_piece and (is_small or self._mostly_pieces({"": cells}))

    def _readings(self, cells: CellsByMark, *, is_guess: bool = False) -> tuple[list[Reading], list[str]]:
        """One for each notation that fits, up to the first legal one; and why others could not be read."""
        readings, doubts, covered = [], [], frozenset[Cell]().union(*cells.values())
        # Only what is plainly meant as a layout may be called illegal.
        is_believable = self._mostly_pieces(cells) or (not is_guess and self._mostly_patches(cells))
        for areas in self._notations(cells) if cells or not is_guess else ():
            try:
                answer = self._answer(areas)
                reading = Reading(answer, check(self.question, answer), covered)
            except IllegalAnswer as illegal:
                reading = Reading(None, Verdict.rejected(illegal.errors), covered)
            except InputError as error:
                doubts.append(str(error))
                continue
            if reading.verdict.valid:
                return [reading], []
            readings += [reading] * is_believable
        return ([] if doubts else readings), doubts

    def _notations(self, cells: CellsByMark) -> Iterator[list[Area]]:
        are_all_names = all(map(self.name_in, cells))
        is_named = are_all_names or self._mostly_named(cells)
        states_sets = any(self.name_in(mark) and not self._is_bare(mark) for mark in cells)
        if is_named:
            yield [self._named_area(mark, cells[mark], default_set=0) for mark in cells]
            if self.puzzle.sets > 1 and not states_sets and self._leaves_sets_out(cells):
                yield [self._named_area(mark, cells[mark], default_set=None) for mark in cells]
        if self._shows_only_colours(cells):
            yield [Area(mark, cells[mark], "set") for mark in cells]
            return
        # Labels could make an entry legal by overruling the names or the sets that it states.
        are_names_binding = is_named and (states_sets or (are_all_names and not self._has_copies()))
        if not are_names_binding and self._mostly_pieces(cells):
            labelled = [Area(mark, part, "piece") for mark in cells for part in self._parts(cells[mark])]
            yield sorted(labelled, key=lambda area: min(area.cells))

    def _answer(self, areas: list[Area]) -> Answer:
        for area in areas:
            if area.name is not None and area.name not in self.shapes and area.mark not in set(ascii_letters):
                raise InputError(f"cell {min(area.cells)} holds {quoted(area.mark)}, which names no piece")
        if all(area.holds == "piece" and area.name and area.set_index is not None for area in areas):
            return self.puzzle.answer_of(Placement(a.name or "", a.set_index or 0, a.cells) for a in areas)
        return cut_into_pieces(self.puzzle, areas)

    def _named_area(self, mark: str, cells: Shape, default_set: int | None) -> Area:
        name, set_index = self.name_in(mark) or (mark.upper(), int(mark.islower()))
        set_index = default_set if set_index is None else set_index
        pieces = (piece for piece in self.puzzle.stock.values() if piece.name == name)
        most = sum(piece.most for piece in pieces if set_index in (None, piece.set_index))
        is_one = most <= 1 or self.lattice.normalised(cells) in self.shapes[name]
        return Area(mark, cells, "piece" if is_one else "pieces", name, set_index)

    def _size(self, mark: str) -> int:
        """That of the piece which the mark names; 0 if it names none."""
        meaning = self.name_in(mark)
        return max(map(len, self.shapes[meaning[0]])) if meaning else 0

    def _has_copies(self) -> bool:
        return any(piece.most > 1 for piece in self.puzzle.stock.values())

    def _leaves_sets_out(self, cells: CellsByMark) -> bool:
        """A capital means the first set, unless it covers more cells than that set has of the piece."""
        first_set = [piece for piece in self.puzzle.stock.values() if piece.set_index == 0]
        first = {piece.name: piece.most * len(piece.shape) for piece in first_set}
        return any(mark not in LETTERS or len(cells[mark]) > first.get(mark, 0) for mark in cells)

    def _shows_only_colours(self, cells: CellsByMark) -> bool:
        """A colour may be written with a piece's letter, as X often is. It then covers too many cells."""
        if not 0 < len(cells) <= self.puzzle.sets:
            return False
        if not all(map(self.name_in, cells)):
            return True
        letters = {mark.upper() for mark in cells}
        is_overfull = any(len(cells[mark]) > self._size(mark) for mark in cells)
        return is_overfull and not self._has_copies() and (len(letters) > 1 or letters <= {"X", "O"})

    def _parts(self, cells: Shape) -> list[Shape]:
        """A label may be used again for a piece that does not touch the first."""
        return [cells] if self.lattice.normalised(cells) in self.all_shapes else self.lattice.regions(cells)

    def _mostly_patches(self, cells: CellsByMark) -> bool:
        """Whether most cells have a neighbour with the same mark, as in a drawing and unlike in prose."""
        patches = [patch for area in cells.values() for patch in self.lattice.regions(area)]
        return sum(len(patch) if len(patch) > 1 else -1 for patch in patches) >= 0

    def _mostly_pieces(self, cells: CellsByMark) -> bool:
        parts = [part for area in cells.values() for part in self._parts(area)]
        return (
            sum(
                len(part) if self.lattice.normalised(part) in self.all_shapes else -len(part)
                for part in parts
            )
            > 0
        )

    def _mostly_named(self, cells: CellsByMark) -> bool:
        """Whether most cells lie in pieces that bear their own name."""
        balance = 0
        for mark, area in cells.items():
            meaning = self.name_in(mark)
            balance += (
                len(area)
                if meaning and self.lattice.normalised(area) in self.shapes[meaning[0]]
                else -len(area)
            )
        return balance > 0
