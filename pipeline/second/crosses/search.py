"""Judges the complete positions of a game of crosses. It uses no symmetry to save work."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from gridproof.pipeline.second.contract import (
    POSITIONS_AT_A_TIME,
    Claim,
    Finding,
    Known,
    Question,
    UnsupportedError,
    refuse_unknown,
)
from gridproof.pipeline.second.crosses.kernels import walk as kernels
from gridproof.pipeline.second.shapes import (
    HALF_TURN,
    TURNS,
    Cell,
    Cells,
    cells_marked,
    is_reflection,
    shape_of,
)

TURNS_BY_SYMMETRY = {
    "none": TURNS[:1],
    "mirror": [turn for turn in TURNS if is_reflection(turn)],
    "central": [HALF_TURN],
    "quarter": [(1, -1, True)],
}
KNOWN: Known = {
    "puzzle": ("crosses",),
    "objective": ("max-crosses", "min-crosses", "count", "order"),
    "symmetry": TURNS_BY_SYMMETRY,
    **dict.fromkeys(["seed", "final"]),
}
MARGIN, MANY_CROSSES, PARTS = 64, 7, 64


class CrossesSearch:
    method, done = "visits every position of the game", 0.0

    def __init__(self, question: Question, claim: Claim, parts: int | None = None) -> None:
        refuse_unknown(question, KNOWN)
        picture = question.get("seed") or question["final"]
        self.claim, self.seed = claim, cells_marked(picture, "X")
        self.wanted = cells_marked(picture, "O") if question["objective"] == "order" else None
        self.turns = TURNS_BY_SYMMETRY[question.get("symmetry", "none")]
        self.size = max(map(len, picture)) + 2 * MARGIN, len(picture) + 2 * MARGIN
        # Two parts could meet one shape, so a count is not split.
        can_split = "count" not in claim and self.wanted is None
        self.parts = (parts or (PARTS if len(self.seed) > MANY_CROSSES else 1)) if can_split else 1
        self.plan = f"{self.parts} parts at depth {kernels.SPLIT_DEPTH}"
        self.positions = 0

    def run(self, part: int) -> Finding:
        if self.wanted is not None:
            return self._find_order(self.wanted)
        self.positions, count, shapes = 0, 0, set()
        answers: list[dict[str, Any]] = []
        for moves in self._complete_plays(part):
            crosses = self.seed.union(moves)
            if any(shape_of(crosses, turn) == shape_of(crosses) for turn in self.turns):
                answers = answers or [{"moves": list(map(list, moves))}]
                if "count" not in self.claim:
                    break
                count += 1
                shapes.add(min(tuple(sorted(shape_of(crosses, turn))) for turn in TURNS))
        return Finding(self.positions, count, len(shapes), answers)

    def _complete_plays(self, part: int) -> Iterator[list[Cell]]:
        """Those that lie beyond the claimed bound, if there is one."""
        game, length = self._start(part)
        if part == 0:
            self.positions += 1
            if not game.dull_from <= 0 <= game.dull_to and kernels.is_complete(game, length):
                yield []
        outcome, place = kernels.PAUSED, kernels.Place(0, 0, length, 0)
        while outcome != kernels.FINISHED:
            outcome, place, positions = kernels.walk(game, place, POSITIONS_AT_A_TIME)
            self.positions += positions
            if outcome == kernels.AT_THE_EDGE:
                raise UnsupportedError(f"a play leaves its grid, which has a margin of {MARGIN} cells")
            if outcome == kernels.FOUND:
                yield [self._cell(number) for number in game.listed[game.played[: place.moves, 0]].tolist()]

    def _find_order(self, wanted: Cells) -> Finding:
        """If any order plays all the wanted crosses, so does taking whichever is playable."""
        game, length = self._start(0)
        moves, index = [], 0
        while index < length:
            number = int(game.listed[index])
            if self._cell(number) in wanted and kernels.is_playable(game, number):
                length = kernels.play(game, number, length)
                moves.append(list(self._cell(number)))
            index += 1
        return Finding(len(moves) + 1, 0, 0, [{"moves": moves}] if len(moves) == len(wanted) else [])

    def _start(self, part: int) -> tuple[kernels.Game, int]:
        """The game with its seed, and how many cells are listed."""
        width, height = self.size
        grid = np.pad(np.zeros((height - 4, width - 4), np.uint8), 2, constant_values=kernels.EDGE).ravel()
        dull_from = self.claim.get("lower", 0) - len(self.seed)
        dull_to = self.claim.get("upper", len(grid) if "lower" in self.claim else -1) - len(self.seed)
        steps = np.array([1, width - 1, width, width + 1])
        listed, played = np.zeros(len(grid), int), np.zeros((len(grid), 2), int)
        game = kernels.Game(grid, steps, listed, played, part, self.parts, dull_from, dull_to)
        numbers, length = sorted((y + MARGIN) * width + x + MARGIN for x, y in self.seed), 0
        grid[numbers] = kernels.CROSS
        for number in numbers:
            length = kernels.play(game, number, length)
        return game, length

    def _cell(self, number: int) -> Cell:
        y, x = divmod(number, self.size[0])
        return x - MARGIN, y - MARGIN
