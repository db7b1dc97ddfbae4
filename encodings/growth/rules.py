"""Growth of crosses that repeats with a shift: one example in the plane would be a seed that never stops."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from gridproof.encodings.crosses.rules import answer_of
from gridproof.encodings.grid import Cell
from gridproof.encodings.puzzle import Answer, Criterion, rules_in

OBJECTIVES = {"any": Criterion()}
NARROWEST_WRAP = 4  # below this, a row of three would meet itself


@dataclass(frozen=True)
class Growth:
    """An answer is a block of moves that can be played again and again, each time `shift` further on.

    The shift has 0 <= x <= y. The strip follows it, `width` cells in each row; None leaves the width free.
    With `wraps`, the pattern also repeats every `width` columns, so its seed is an endless band.
    """

    kind: ClassVar[str] = "growth"
    shift: Cell
    width: int | None = None
    wraps: bool = False
    objective: str = "any"

    @property
    def criterion(self) -> Criterion:
        return OBJECTIVES[self.objective]

    def canonical(self, answer: Mapping[str, Any]) -> Answer:
        return answer_of(answer["moves"])

    def describe(self) -> dict[str, Any]:
        question = {"puzzle": self.kind, "objective": self.objective, "shift": list(self.shift)}
        return question | ({} if self.width is None else {"width": self.width, "wraps": self.wraps})

    @property
    def rules(self) -> frozenset[str]:
        return rules_in(self.describe(), ("puzzle", "objective", "shift"))

    def value_range(self) -> tuple[int | None, int | None]:
        return None, None

    def obstacle(self) -> str | None:
        return None

    def remarks(self) -> list[str]:
        return []

    def identity(self, answer: Answer) -> str:
        return str(sorted(self.spot_of(move) for move in answer["moves"]))

    def is_open_at(self, columns: int) -> bool:
        """Whether the strip goes on to the right of so many columns."""
        return not self.wraps and (self.width is None or columns < self.width)

    def left_edge(self, y: int) -> int:
        return y * self.shift[0] // self.shift[1]

    def spot_of(self, cell: Cell) -> Cell:
        """The column in the strip and the row in the period, which all copies of a cell share."""
        x, y = cell
        column = x - self.left_edge(y)
        return column % self.width if self.wraps and self.width else column, y % self.shift[1]

    def cell_at(self, spot: Cell, period: int = 0) -> Cell:
        y = spot[1] + period * self.shift[1]
        return self.left_edge(y) + spot[0], y
