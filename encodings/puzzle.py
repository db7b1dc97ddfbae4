"""What every puzzle tells the rest of the program about itself."""

from typing import Any, ClassVar, Protocol

Answer = dict[str, Any]
"""`{"layout": rows}` for packing, `{"moves": [[x, y], ...]}` for crosses and growth."""

MAXIMISE, NO_VALUE, MINIMISE = 1, 0, -1


class Puzzle(Protocol):
    kind: ClassVar[str]

    @property
    def objective(self) -> str: ...

    def describe(self) -> dict[str, Any]:
        """The question in the config's own keys, as plain data with clean pictures as lists of rows."""

    def value_range(self) -> tuple[int | None, int | None]:
        """The least and the most that any answer's value can be, by simple counting; None if open."""

    def obstacle(self) -> str | None:
        """Why simple counting shows that there is no answer, in words; None if it does not."""

    def identity(self, answer: Answer) -> str:
        """Equal for two answers exactly when they are the same position on the fixed grid."""


def sense(puzzle: Puzzle) -> int:
    """The sign that makes a better value larger."""
    return {"max": MAXIMISE, "min": MINIMISE}.get(puzzle.objective.partition("-")[0], NO_VALUE)
