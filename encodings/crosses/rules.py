"""The solitaire of crosses: the question and its rules."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any, ClassVar

from gridproof.encodings.grid import Cell, Shape, picture_of
from gridproof.encodings.puzzle import MAXIMISE, MINIMISE, Answer, Criterion, rules_in

# The first is the default. `order` takes any play that reaches a given position.
OBJECTIVES = {
    "max-crosses": Criterion(MAXIMISE, "crosses"),
    "min-crosses": Criterion(MINIMISE, "crosses"),
    "count": Criterion(counts=True),
    "order": Criterion(),
}
SYMMETRIES = ("none", "mirror", "central", "quarter")
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


@dataclass(frozen=True)
class Crosses:
    """Cells keep their picture's coordinates, so none is negative. `added` is for `order` only."""

    kind: ClassVar[str] = "crosses"
    objective: str
    seed: Shape
    symmetry: str = "none"
    added: Shape = frozenset()

    @property
    def criterion(self) -> Criterion:
        return OBJECTIVES[self.objective]

    def canonical(self, answer: Mapping[str, Any]) -> Answer:
        return answer_of(answer["moves"])

    def describe(self) -> dict[str, Any]:
        rows = picture_of(dict.fromkeys(self.seed, "X") | dict.fromkeys(self.added, "O"))
        picture_key = "final" if self.criterion.takes_any_answer else "seed"
        return {
            "puzzle": self.kind,
            "objective": self.objective,
            picture_key: rows,
            "symmetry": self.symmetry,
        }

    @property
    def rules(self) -> frozenset[str]:
        return rules_in(self.describe(), ("puzzle", "objective", "seed"))

    def value_range(self) -> tuple[int | None, int | None]:
        return len(self.seed), None

    def obstacle(self) -> str | None:
        return None

    def remarks(self) -> list[str]:
        return []

    def identity(self, answer: Answer) -> str:
        return " ".join(f"{x},{y}" for x, y in sorted(map(tuple, answer["moves"])))


def row_length(crosses: Set[Cell], cell: Cell, direction: Cell) -> int:
    """The length of the row that a cross on `cell` is part of."""
    length = 1
    for sign in (1, -1):
        x, y = cell
        while (x := x + sign * direction[0], y := y + sign * direction[1]) in crosses:
            length += 1
    return length


def is_playable(crosses: Set[Cell], cell: Cell) -> bool:
    return cell not in crosses and max(row_length(crosses, cell, step) for step in DIRECTIONS) == 3


def play_in_order(seed: Shape, added: Iterable[Cell]) -> tuple[list[Cell], list[Cell]]:
    """Play as many of `added` as will go: the moves made, and the crosses left over.

    If any order plays them all, this one does: a cross never loses its support.
    """
    crosses, moves, waiting = set(seed), [], sorted(added)
    while True:
        for cell in waiting:
            if is_playable(crosses, cell):
                crosses.add(cell)
                moves.append(cell)
        left_over = [cell for cell in waiting if cell not in crosses]
        if len(left_over) == len(waiting):
            return moves, left_over
        waiting = left_over


def answer_of(moves: Iterable[Cell]) -> Answer:
    return {"moves": [[int(x), int(y)] for x, y in moves]}
