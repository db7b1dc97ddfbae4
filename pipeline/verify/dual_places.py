"""Everywhere a piece can lie on the empty board, numbered, for the check of a dual certificate."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence, Set
from typing import Any

from gridproof.pipeline.verify.dual_cuts import kept_clear
from gridproof.pipeline.verify.geometry import MIRRORS, ROTATIONS, Point, marked, moved, outline, top_left

MOTIONS_BY_TURNS = {"free": ROTATIONS + MIRRORS, "rotate": ROTATIONS, "fixed": ROTATIONS[:1]}


class Places:
    def __init__(self, question: Mapping[str, Any]) -> None:
        self.board = marked(question["board"])["X"]
        self.given = marked(question.get("given") or ())
        self.contact = question["contact"]
        self.cells: list[frozenset[Point]] = []
        self.of_letter: dict[str, range] = {}
        for letter, drawing in question["pieces"].items():
            first, piece = len(self.cells), marked(drawing)["X"]
            for shape in {outline(moved(piece, motion)) for motion in MOTIONS_BY_TURNS[question["turns"]]}:
                self._add_translations(shape)
            self.of_letter[letter] = range(first, len(self.cells))
        self.covering: dict[Point, set[int]] = defaultdict(set)
        for place, cells in enumerate(self.cells):
            for cell in cells:
                self.covering[cell].add(place)

    def _add_translations(self, shape: Set[Point]) -> None:
        u, v = min(shape)
        translations = (frozenset([(x + dx - u, y + dy - v) for x, y in shape]) for dx, dy in self.board)
        self.cells += [cells for cells in translations if cells <= self.board]

    def containing(self, cells: Collection[Point]) -> set[int]:
        return set.intersection(*(self.covering[cell] for cell in cells))

    def meeting(self, letters: Collection[str], region: Collection[Point]) -> list[int]:
        """The places of these letters that cover any cell of the region."""
        met = set().union(*(self.covering[cell] for cell in region))
        return [place for letter in letters for place in self.of_letter[letter] if place in met]

    def open_to(self, mark: str) -> list[int]:
        """Where one set's piece may lie, in view of the given pieces."""
        if mark in self.given:
            return [place for place in self.of_letter[mark.upper()] if self.cells[place] == self.given[mark]]
        closed: set[Point] = set()
        for other, cells in self.given.items():
            closed |= kept_clear(cells, self.contact) if other.isupper() == mark.isupper() else cells
        return [place for place in self.of_letter[mark.upper()] if closed.isdisjoint(self.cells[place])]

    def motion(self, matrix: Sequence[int]) -> Callable[[Point], Point]:
        """The rigid motion with this matrix that keeps the top left corner of the board's bounding box."""
        for turn in ROTATIONS + MIRRORS:
            (xx, yx), (xy, yy) = turn(1, 0), turn(0, 1)
            if [xx, xy, yx, yy] == list(matrix):
                break
        else:
            raise ValueError("a symmetry is not a turn or a reflection of the grid")
        (left, top), (new_left, new_top) = top_left(self.board), top_left(moved(self.board, turn))
        dx, dy = left - new_left, top - new_top
        return lambda cell: (xx * cell[0] + xy * cell[1] + dx, yx * cell[0] + yy * cell[1] + dy)
