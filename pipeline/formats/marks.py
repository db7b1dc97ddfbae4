"""What the marks of a board-sized grid mean. A mark may name a piece, stand for a set, or be any label."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from string import ascii_letters
from typing import NamedTuple

from gridproof.encodings.grid import Cell, Shape, normalised, orientations, regions
from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.packing.counting import must_cover
from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.cutting import Area, cut_into_pieces
from gridproof.pipeline.formats.messages import quoted
from gridproof.pipeline.formats.pictures import LAYOUT_BLANKS, Grid, marks_of
from gridproof.pipeline.formats.rejection import IllegalAnswer
from gridproof.pipeline.verify import Verdict, check

COPY_NUMBER = re.compile(r"(?<=.)#[0-9]+$")
BEFORE_A_SET = ("", ":", "-", "_")
COLOURLESS = frozenset("⬜⬛⚪⚫□◻◼▫▪")

CellsByMark = Mapping[str, Shape]


class Reading(NamedTuple):
    """`answer` is None for a grid that is plainly illegal and yet cannot be written as pieces."""

    answer: Answer | None
    verdict: Verdict


def names_of(puzzle: Packing) -> dict[str, tuple[str, int | None]]:
    """The marks that name a piece, each with that piece and with its set if the mark says so."""
    names: dict[str, tuple[str, int | None]] = {}
    for name, colour in puzzle.stock:
        names |= {f"{name}{sign}{colour + 1}": (name, colour) for sign in BEFORE_A_SET}
        if name in ascii_letters and len(name) == 1:
            names[name.lower()] = name, 1
    return names | {name: (name, None) for name, _ in puzzle.stock}


def _mostly_patches(cells: CellsByMark) -> bool:
    """Whether most cells have a neighbour with the same mark, as in a drawing and unlike in prose."""
    patches = [patch for area in cells.values() for patch in regions(area)]
    return sum(len(patch) if len(patch) > 1 else -1 for patch in patches) >= 0


class Interpreter:
    def __init__(self, puzzle: Packing) -> None:
        self.puzzle, self.question, self.names = puzzle, puzzle.describe(), names_of(puzzle)
        self.shapes = {piece.name: set[Shape]() for piece in puzzle.stock.values()}
        for piece in puzzle.stock.values():
            self.shapes[piece.name].update(orientations(piece.shape))
        self.all_shapes = set[Shape]().union(*self.shapes.values())

    def read(self, grid: Grid) -> Reading:
        """The legal reading, or else the one with the fewest errors. Raises `InputError` if there is none."""
        areas = self._cells_by_mark(marks_of(grid, LAYOUT_BLANKS))
        readings, doubts = self._readings(areas)
        if not any(reading.verdict.valid for reading in readings):
            for guess in self._with_other_blanks(grid, areas):
                readings += self._readings(guess, is_guess=True)[0]
        legal = [reading for reading in readings if reading.verdict.valid]
        if len(legal) > 1:
            raise InputError("it is not clear which mark stands for an empty cell; write `.` for those")
        if not readings:
            raise InputError(doubts[0] if doubts else "the marks of the grid do not form the puzzle's pieces")
        return min(readings, key=lambda reading: len(reading.verdict.errors))

    def _with_other_blanks(self, grid: Grid, areas: CellsByMark) -> Iterator[CellsByMark]:
        """`0` may be a label after all. Where no cell is blank, the writer may have a sign of their own."""
        with_zeros = self._cells_by_mark(marks_of(grid, LAYOUT_BLANKS - {"0"}))
        if "0" in with_zeros:
            yield with_zeros
        if must_cover(self.puzzle) < self.puzzle.usable <= frozenset().union(*areas.values()):
            unnamed = [mark for mark in areas if self._name(mark) is None]
            for blank in sorted(COLOURLESS.intersection(unnamed)) or unnamed:
                yield {mark: areas[mark] for mark in areas if mark != blank}

    def _cells_by_mark(self, marks: Mapping[Cell, str]) -> CellsByMark:
        """Without the signs that only show the board's holes."""
        cells = defaultdict(set)
        ignores_case = self.puzzle.sets == 1 and all(mark.islower() for mark in marks.values())
        for cell, mark in marks.items():
            cells[mark.upper() if ignores_case and mark not in self.shapes else mark].add(cell)
        return {
            mark: frozenset(cells[mark])
            for mark in sorted(cells)
            if mark[0].isalnum() or not self.puzzle.usable.isdisjoint(cells[mark])
        }

    def _readings(self, cells: CellsByMark, *, is_guess: bool = False) -> tuple[list[Reading], list[str]]:
        """One for each notation that fits, up to the first legal one; and why others could not be read."""
        readings, doubts = [], []
        # Only what is plainly meant as a layout may be called illegal.
        if is_guess:
            is_believable = self._mostly_pieces(cells) and "0" not in cells
        else:
            is_believable = self._mostly_pieces(cells) or _mostly_patches(cells)
        for areas in self._notations(cells):
            try:
                answer = self._answer(areas)
                reading = Reading(answer, check(self.question, answer))
            except IllegalAnswer as illegal:
                reading = Reading(None, Verdict.rejected(illegal.errors))
            except InputError as error:
                doubts.append(str(error))
                continue
            if reading.verdict.valid:
                return [reading] if cells or not is_guess else [], []
            readings += [reading] * is_believable
        return ([] if doubts else readings), doubts

    def _notations(self, cells: CellsByMark) -> Iterator[list[Area]]:
        puzzle, meanings = self.puzzle, {mark: self._name(mark) for mark in cells}
        is_named = all(meanings.values()) or self._mostly_named(cells)
        states_sets = any(meaning and meaning[1] is not None for meaning in meanings.values())
        if is_named:
            yield [self._named_area(mark, cells[mark], default_colour=0) for mark in cells]
            if puzzle.sets > 1 and not states_sets and self._may_leave_sets_out(cells):
                yield [self._named_area(mark, cells[mark], default_colour=None) for mark in cells]
        if self._shows_only_colours(cells):
            are_sets_alike = not (puzzle.given or puzzle.unlike_sets)
            yield [
                Area(mark, cells[mark], "set", colour=colour if are_sets_alike else None)
                for colour, mark in enumerate(cells)
            ]
            return
        # Labels could make an entry legal by overruling the names or the sets that it states.
        are_names_binding = is_named and (puzzle.has_plain_sets or (states_sets and all(meanings.values())))
        if not are_names_binding and self._mostly_pieces(cells):
            labelled = [Area(mark, part, "piece") for mark in cells for part in self._parts(cells[mark])]
            yield sorted(labelled, key=lambda area: min(area.cells))

    def _answer(self, areas: list[Area]) -> Answer:
        for area in areas:
            if area.name is not None and area.name not in self.shapes and area.mark not in set(ascii_letters):
                raise InputError(f"cell {min(area.cells)} holds {quoted(area.mark)}, which names no piece")
        if all(area.holds == "piece" and area.name and area.colour is not None for area in areas):
            return self.puzzle.answer_of(Placement(a.name or "", a.colour or 0, a.cells) for a in areas)
        return cut_into_pieces(self.puzzle, areas)

    def _name(self, mark: str) -> tuple[str, int | None] | None:
        return self.names.get(COPY_NUMBER.sub("", mark))

    def _named_area(self, mark: str, cells: Shape, default_colour: int | None) -> Area:
        name, colour = self._name(mark) or (mark.upper(), int(mark.islower()))
        colour = default_colour if colour is None else colour
        pieces = (piece for piece in self.puzzle.stock.values() if piece.name == name)
        most = sum(piece.most for piece in pieces if colour in (None, piece.colour))
        is_one = most <= 1 or normalised(cells) in self.shapes[name]
        return Area(mark, cells, "piece" if is_one else "pieces", name, colour)

    def _size(self, mark: str) -> int:
        """That of the piece which the mark names; 0 if it names none."""
        meaning = self._name(mark)
        return max(map(len, self.shapes[meaning[0]])) if meaning else 0

    def _may_leave_sets_out(self, cells: CellsByMark) -> bool:
        """With plain sets a capital means the first set, unless each capital covers both twins."""
        covers_twins = all(len(cells[mark]) == 2 * self._size(mark) for mark in cells)
        return not self.puzzle.has_plain_sets or (covers_twins and self.puzzle.has_twins)

    def _shows_only_colours(self, cells: CellsByMark) -> bool:
        """A colour may be written with a piece's letter, as X often is. It then covers too many cells."""
        if not 0 < len(cells) <= self.puzzle.sets:
            return False
        if not all(map(self._name, cells)):
            return True
        letters = {mark.upper() for mark in cells}
        is_overfull = any(len(cells[mark]) > self._size(mark) for mark in cells)
        may_be_copies = any(piece.most > 1 for piece in self.puzzle.stock.values())
        return is_overfull and not may_be_copies and (len(letters) > 1 or letters <= {"X", "O"})

    def _parts(self, cells: Shape) -> list[Shape]:
        """A label may be used again for a piece that does not touch the first."""
        return [cells] if normalised(cells) in self.all_shapes else regions(cells)

    def _mostly_pieces(self, cells: CellsByMark) -> bool:
        parts = [part for area in cells.values() for part in self._parts(area)]
        return sum(len(part) if normalised(part) in self.all_shapes else -len(part) for part in parts) > 0

    def _mostly_named(self, cells: CellsByMark) -> bool:
        """Whether most cells lie in pieces that bear their own name."""
        balance = 0
        for mark, area in cells.items():
            meaning = self._name(mark)
            balance += len(area) if meaning and normalised(area) in self.shapes[meaning[0]] else -len(area)
        return balance > 0
