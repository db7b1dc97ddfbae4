"""Replays one block of a periodic play, on top of all the blocks before it.

Every later block meets the same surroundings, moved by the shift, so one legal block makes an endless play.
The few blocks within its reach are the seed.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gridproof.pipeline.verify.crosses import LINES, form_errors
from gridproof.pipeline.verify.geometry import Point
from gridproof.pipeline.verify.verdict import Verdict


class Pattern:
    """The crosses played so far, each with its copies in all earlier blocks."""

    def __init__(self, question: Mapping[str, Any], block: Sequence[Point]) -> None:
        self.dx, self.dy = question["shift"]
        self.wrap = question["width"] if question.get("wraps") else None
        self.first_move: dict[Point, tuple[int, int]] = {}
        for number, cell in enumerate(block, 1):
            self.first_move.setdefault(self.home(cell), (cell[1], number))

    def home(self, cell: Point) -> Point:
        """The copy in the first rows."""
        periods = cell[1] // self.dy
        x = cell[0] - periods * self.dx
        return x % self.wrap if self.wrap else x, cell[1] - periods * self.dy

    def holds(self, cell: Point, before_move: int) -> bool:
        move = self.first_move.get(self.home(cell))
        return move is not None and (cell[1], move[1]) < (move[0], before_move)

    def longest_row(self, cell: Point, move: int) -> int:
        """Counted up to three cells to each side, since a row may be endless."""
        lengths = []
        for dx, dy in LINES:
            length = 1
            for sign in (1, -1):
                for distance in (1, 2, 3):
                    if not self.holds((cell[0] + sign * distance * dx, cell[1] + sign * distance * dy), move):
                        break
                    length += 1
            lengths.append(length)
        return max(lengths)


def check_growth(question: Mapping[str, Any], answer: Mapping[str, Any]) -> Verdict:
    moves = answer["moves"]
    if errors := form_errors(moves) or ([] if moves else ["form: a block needs at least one move"]):
        return Verdict.rejected(errors)
    errors = list(_errors(question, [(x, y) for x, y in moves]))
    return Verdict.rejected(errors) if errors else Verdict.accepted(None)


def _errors(question: Mapping[str, Any], block: Sequence[Point]) -> Iterator[str]:
    pattern, width = Pattern(question, block), question.get("width")
    for number, cell in enumerate(block, 1):
        left = cell[1] * pattern.dx // pattern.dy
        _, first = pattern.first_move[pattern.home(cell)]
        length = pattern.longest_row(cell, number)
        if width is not None and not left <= cell[0] < left + width:
            yield f"strip: move {number} at {cell} is outside this row's cells, {left} to {left + width - 1}"
        elif first != number:
            yield f"occupied: move {number} at {cell} meets move {first} of this or another block"
        elif length > 3:
            yield f"row of four: move {number} at {cell} makes a row of four or more"
        elif length < 3:
            yield f"row of three: move {number} at {cell} is in no row of three adjacent crosses"
