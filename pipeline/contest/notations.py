"""The three notations of a layout: a mark may name a piece, stand for a set, or be any label."""

import re
from collections.abc import Iterable, Iterator, Mapping
from string import ascii_letters
from typing import NamedTuple

from gridproof.encodings.grid import Cell, Shape
from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.packing.placements import LETTERS
from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.contest.cutting import Area, cut_into_pieces
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.messages import quoted
from gridproof.pipeline.formats.rejection import IllegalAnswer
from gridproof.pipeline.formats.text import latin
from gridproof.pipeline.verify import Verdict, check

COPY_NUMBER = re.compile(r"(?<=.)#[0-9]+$")
BEFORE_A_SET = ("", ":", "-", "_")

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


def names_of(puzzle: Packing) -> dict[str, tuple[str, int | None]]:
    """The marks that name a piece, each with that piece and with its set if the mark says so."""
    names: dict[str, tuple[str, int | None]] = {}
    for name, set_index in puzzle.stock:
        names |= {f"{name}{sign}{set_index + 1}": (name, set_index) for sign in BEFORE_A_SET}
        if name in ascii_letters and len(name) == 1:
            names[name.lower()] = name, 1
    names |= {name: (name, None) for name, _ in puzzle.stock}
    return {latin(mark): meaning for mark, meaning in names.items()}


def _is_mostly(parts: Iterable[tuple[Shape, bool]]) -> bool:
    """Whether the parts that are marked true have more cells than the others."""
    return sum(len(cells) if is_true else -len(cells) for cells, is_true in parts) > 0


class Notations:
    def __init__(self, puzzle: Packing) -> None:
        self.puzzle, self.question, self.names = puzzle, puzzle.describe(), names_of(puzzle)
        self.shapes = {piece.name: set[Shape]() for piece in puzzle.stock.values()}
        for piece in puzzle.stock.values():
            self.shapes[piece.name].update(puzzle.lattice.orientations(piece.shape))
        self.all_shapes = set[Shape]().union(*self.shapes.values())
        self.has_copies = any(piece.most > 1 for piece in puzzle.stock.values())

    def name_in(self, mark: str) -> tuple[str, int | None] | None:
        return self.names.get(COPY_NUMBER.sub("", mark))

    def is_bare_name(self, mark: str) -> bool:
        """Whether it names a piece and says nothing of its set."""
        meaning = self.name_in(mark)
        return meaning is not None and meaning[1] is None

    def is_a_piece(self, cells: Shape, name: str | None = None) -> bool:
        return self.puzzle.lattice.normalised(cells) in (self.shapes[name] if name else self.all_shapes)

    def are_mostly_pieces(self, areas: Iterable[Shape]) -> bool:
        return _is_mostly((part, self.is_a_piece(part)) for area in areas for part in self._parts(area))

    def readings(self, cells: CellsByMark, *, is_guess: bool = False) -> tuple[list[Reading], list[str]]:
        """One for each notation that fits, up to the first legal one; and why others could not be read."""
        readings, doubts, covered = [], [], frozenset[Cell]().union(*cells.values())
        # Only what is plainly meant as a layout may be called illegal.
        is_believable = self.are_mostly_pieces(cells.values()) or (
            not is_guess and self._mostly_patches(cells)
        )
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
        states_sets = any(self.name_in(mark) and not self.is_bare_name(mark) for mark in cells)
        if is_named:
            yield [self._named_area(mark, cells[mark], default_set=0) for mark in cells]
            if self.puzzle.sets > 1 and not states_sets and self._leaves_sets_out(cells):
                yield [self._named_area(mark, cells[mark], default_set=None) for mark in cells]
        if self._shows_only_colours(cells):
            yield [Area(mark, cells[mark], "set") for mark in cells]
            return
        # Labels could make an entry legal by overruling the names or the sets that it states.
        are_names_binding = is_named and (states_sets or (are_all_names and not self.has_copies))
        if not are_names_binding and self.are_mostly_pieces(cells.values()):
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
        is_one = most <= 1 or self.is_a_piece(cells, name)
        return Area(mark, cells, "piece" if is_one else "pieces", name, set_index)

    def _size(self, mark: str) -> int:
        """That of the piece which the mark names; 0 if it names none."""
        meaning = self.name_in(mark)
        return max(map(len, self.shapes[meaning[0]])) if meaning else 0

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
        return is_overfull and not self.has_copies and (len(letters) > 1 or letters <= {"X", "O"})

    def _parts(self, cells: Shape) -> list[Shape]:
        """A label may be used again for a piece that does not touch the first."""
        return [cells] if self.is_a_piece(cells) else self.puzzle.lattice.regions(cells)

    def _mostly_patches(self, cells: CellsByMark) -> bool:
        """Whether most cells have a neighbour with the same mark, as in a drawing and unlike in prose."""
        patches = (patch for area in cells.values() for patch in self.puzzle.lattice.regions(area))
        return not _is_mostly((patch, len(patch) == 1) for patch in patches)

    def _mostly_named(self, cells: CellsByMark) -> bool:
        """Whether most cells lie in pieces that bear their own name."""
        named = ((area, self.name_in(mark)) for mark, area in cells.items())
        return _is_mostly((area, name is not None and self.is_a_piece(area, name[0])) for area, name in named)
