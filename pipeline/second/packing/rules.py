"""A packing question as moves, and the items that they compete for.

Points are measured in half cells from the board's centre. A cell is named by its middle, so its edges and
vertices are one step away, and a symmetry of the board only changes signs or swaps x and y.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from gridproof.pipeline.second.contract import Claim, Question, refuse_others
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

BASIC_KEYS = ("puzzle", "objective", "board", "pieces", "sets", "contact", "turns", "given")
TWIN_KEYS = ("symmetry", "same_orientation", "r_at_most", "r_at_least", "distances")
OBJECTIVES = ("any", "count", "min-r", "max-r", "max-free-region", "max-pieces")
ALLOWED_TURNS = {
    "free": TURNS,
    "rotate": [turn for turn in TURNS if not is_reflection(turn)],
    "fixed": [UNTURNED],
}
# Two pieces touch when they share a vertex, and share an edge when they share its middle.
POINTS_KEPT_APART = {
    "none": [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    "corners": [(-1, 0), (1, 0), (0, -1), (0, 1)],
    "any": [],
}
BOTH_SETS = -1

Move = frozenset[tuple[str, Cells]]
"""One piece, as its mark in a layout and its cells. Under central symmetry, both twins."""


class Spot(NamedTuple):
    """What one piece at most may have: a cell, or one set's use of a vertex or an edge."""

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
        has_rule = self.question.get("same_orientation") or self.question.get("distances")
        self.ties_twins = bool(has_rule or self.least_r or self.most_r is not None)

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
            if cells <= self.board and self.given.get(mark, cells) == cells:
                yield cells

    def _may_lie_on(self, mark: str, cells: Cells) -> bool:
        shape = frozenset((x // 2, y // 2) for x, y in shape_of(cells))
        return (
            cells <= self.board
            and shape in self.shapes[mark.upper()]
            and self.given.get(mark, cells) == cells
        )

    def spots(self, mark: str, cells: Cells) -> set[Spot]:
        steps = POINTS_KEPT_APART[self.question["contact"]]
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
    refuse_others("key", question, BASIC_KEYS + TWIN_KEYS)
    refuse_others("objective", [question["objective"]], OBJECTIVES)
    refuse_others("setting", [f"sets: {question['sets']}"], ["sets: 1", "sets: 2"])
    refuse_others("contact", [str(question["contact"])], POINTS_KEPT_APART)
    refuse_others("turns", [str(question["turns"])], ALLOWED_TURNS)
    refuse_others("symmetry", [question.get("symmetry", "none")], ["none", "central"])
    refuse_others("piece", question["pieces"], list("ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
    refuse_others(
        "given piece", [str(row) for row in question.get("given", []) if not isinstance(row, str)], []
    )
