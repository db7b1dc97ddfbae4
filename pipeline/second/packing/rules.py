"""A packing question as moves, and the items that they compete for.

Points are measured in half cells from the board's centre. A cell is named by its middle, so its
vertices are one step away, and a symmetry of the board only changes signs or swaps x and y.
"""

from collections.abc import Iterator
from itertools import product
from string import ascii_uppercase
from typing import Any, NamedTuple

from gridproof.pipeline.second.contract import Claim, Known, Question, UnsupportedError, refuse_unknown
from gridproof.pipeline.second.shapes import (
    HALF_TURN,
    TURNS,
    UNTURNED,
    Cell,
    Cells,
    Point,
    Turn,
    cells_marked,
    is_reflection,
    shape_of,
    turned,
)

ALLOWED_TURNS = {
    "free": TURNS,
    "rotate": [turn for turn in TURNS if not is_reflection(turn)],
    "fixed": [UNTURNED],
}
# The steps from a piece to the cells that the rest of its set must keep off.
KEPT_CLEAR: dict[str, list[tuple[int, ...]]] = {
    "none": list(product((-1, 0, 1), repeat=2)),
    "corners": [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)],
    "any": [(0, 0)],
}
KNOWN: Known = {
    "puzzle": ("packing",),
    "objective": ("any", "count", "min-r", "max-r", "max-free-region", "max-pieces"),
    "sets": (1, 2),
    "contact": KEPT_CLEAR,
    "turns": ALLOWED_TURNS,
    "symmetry": ("none", "central"),
    "same_orientation": (True,),
    **dict.fromkeys(["board", "pieces", "given", "r_at_most", "r_at_least", "distances"]),
}
BOTH_SETS = -1

Move = frozenset[tuple[str, Cells]]
"""One piece, as its mark in a layout and its cells. Under central symmetry, both twins."""


class Spot(NamedTuple):
    """What one piece at most may have: a cell, or one set's use of a vertex if its pieces may not touch."""

    point: Cell
    owner: int


class Symmetry(NamedTuple):
    turn: Turn
    swaps_sets: bool

    def image(self, move: Move) -> Move:
        return frozenset(
            (
                mark.swapcase() if self.swaps_sets else mark,
                frozenset(turned(cell, self.turn) for cell in cells),
            )
            for mark, cells in move
        )


SWAP = Symmetry(UNTURNED, True)


class Rules:
    """The rules of a layout that would refute the claim, or that the claim counts."""

    def __init__(self, question: Question, claim: Claim) -> None:
        _refuse_the_unknown(question)
        self.question = question
        drawn = cells_marked(question["board"], "X")
        xs, ys = zip(*drawn, strict=True)
        self._centre = min(xs) + max(xs), min(ys) + max(ys)
        self.width, self.height = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
        self.board = self.centred(drawn)
        self.shapes = {
            letter: {shape_of(cells_marked(rows, "X"), turn) for turn in ALLOWED_TURNS[question["turns"]]}
            for letter, rows in question["pieces"].items()
        }
        self.marks = [*self.shapes, *(letter.lower() for letter in self.shapes if question["sets"] == 2)]
        given = question.get("given", [])
        self.given = {
            mark: self.centred(cells) for mark in self.marks if (cells := cells_marked(given, mark))
        }
        self.is_central = question.get("symmetry") == "central"
        self._read_limits(question, claim)

    def _read_limits(self, question: Question, claim: Claim) -> None:
        self.most_r, self.least_r = question.get("r_at_most"), question.get("r_at_least", 0)
        self.least_pieces = len(self.marks)
        if question["objective"] == "min-r" and "lower" in claim:
            self.most_r = min(claim["lower"] - 1, question.get("r_at_most", claim["lower"]))
        if question["objective"] == "max-r" and "upper" in claim:
            self.least_r = max(claim["upper"] + 1, self.least_r)
        if question["objective"] == "max-pieces":
            self.least_pieces = claim.get("upper", -1) + 1
        self.measures_twins = bool(question.get("distances") or self.least_r or self.most_r is not None)
        self.ties_twins = self.measures_twins or bool(question.get("same_orientation"))

    def centred(self, cells: Cells) -> Cells:
        return frozenset((2 * x - self._centre[0], 2 * y - self._centre[1]) for x, y in cells)

    def along_and_across(self, point: Point) -> Point:
        """The board is filled along its length, from the *front*."""
        return point if self.width > self.height else point[::-1]

    def moves(self) -> Iterator[Move]:
        for mark in self.shapes if self.is_central else self.marks:
            for cells in self._places(mark):
                move = frozenset({(mark, cells)})
                if self.is_central:
                    ((twin, opposite),) = Symmetry(HALF_TURN, True).image(move)
                    if opposite & cells or not self._may_lie_on(twin, opposite):
                        continue
                    move |= {(twin, opposite)}
                yield move

    def _places(self, mark: str) -> Iterator[Cells]:
        for shape, (x, y) in product(sorted(map(sorted, self.shapes[mark.upper()])), sorted(self.board)):
            cells = frozenset((x + 2 * (u - shape[0][0]), y + 2 * (v - shape[0][1])) for u, v in shape)
            if self._is_free_for(mark, cells):
                yield cells

    def _may_lie_on(self, mark: str, cells: Cells) -> bool:
        shape = frozenset((x // 2, y // 2) for x, y in shape_of(cells))
        return shape in self.shapes[mark.upper()] and self._is_free_for(mark, cells)

    def _is_free_for(self, mark: str, cells: Cells) -> bool:
        if mark in self.given:
            return cells == self.given[mark]
        return cells <= self.board and not any(cells & given for given in self.given.values())

    def spots(self, mark: str, cells: Cells) -> set[Spot]:
        steps = list(product((-1, 1), repeat=2)) if self.question["contact"] == "none" else []
        around = {Spot((x + dx, y + dy), int(mark.islower())) for x, y in cells for dx, dy in steps}
        return around | {Spot(cell, BOTH_SETS) for cell in cells}

    def symmetries(self) -> list[Symmetry]:
        """Those that keep the board, the allowed shapes and the given pieces. All keep the twins' rules."""
        given, kept = frozenset(self.given.items()), []
        for turn, swaps_sets in product(TURNS, (False, True)[: self.question["sets"]]):
            keeps_board = {turned(cell, turn) for cell in self.board} == self.board
            keeps_shapes = all(
                {shape_of(shape, turn) for shape in ways} == ways for ways in self.shapes.values()
            )
            if keeps_board and keeps_shapes and Symmetry(turn, swaps_sets).image(given) == given:
                kept.append(Symmetry(turn, swaps_sets))
        return kept

    def answer(self, moves: list[Move]) -> dict[str, Any]:
        rows = [["."] * len(row) for row in self.question["board"]]
        for mark, cells in frozenset().union(*moves):
            for x, y in cells:
                rows[(y + self._centre[1]) // 2][(x + self._centre[0]) // 2] = mark
        return {"layout": ["".join(row) for row in rows]}


def _refuse_the_unknown(question: Question) -> None:
    refuse_unknown(question, KNOWN)
    is_drawn = all(isinstance(row, str) for row in question.get("given", []))
    if not is_drawn or not set(question["pieces"]) <= set(ascii_uppercase):
        raise UnsupportedError("it takes only pieces that a layout shows by a letter")
