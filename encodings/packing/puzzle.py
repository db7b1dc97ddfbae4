"""A packing as a `Puzzle`: its rules, with what counting says about them."""

from gridproof.encodings.packing import counting
from gridproof.encodings.packing.rules import Rules


class Packing(Rules):
    def value_range(self) -> tuple[int | None, int | None]:
        return counting.value_range(self)

    def obstacle(self) -> str | None:
        return counting.obstacle(self)
