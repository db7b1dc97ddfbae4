"""The most that one letter can earn: d² less the costs of its two places, over all pairs of places.

Two rules are relaxed, which can only raise the result: twins farther apart than `distances` allows count
as being at its limit, and the limits on r are ignored.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from math import isqrt
from typing import Any

from gridproof.pipeline.verify.dual_cuts import lowest_clear_bit
from gridproof.pipeline.verify.dual_places import Places
from gridproof.pipeline.verify.geometry import outline

HALF_TURN = (-1, 0, 0, -1)

Grid = list[list[int]]


class Twins:
    def __init__(self, question: Mapping[str, Any], places: Places, letter: str) -> None:
        self.letter, self.cells = letter, places.cells
        self.width, self.height = len(question["board"][0]), len(question["board"])
        self.least, most = (question.get("distances") or {}).get(letter, (0, self.width + self.height))
        self.most = min(most, self.width + self.height)
        self.firsts, self.seconds = places.open_to(letter), places.open_to(letter.lower())
        self.reach = {place: self._reach(place) for place in places.of_letter[letter]}

        # Two places can be twins only if the first one wants what the second one is.
        self.wants: dict[int, Hashable] = dict.fromkeys(self.reach)
        self.kinds: dict[int, Hashable] = dict.fromkeys(self.reach)
        half_turn = places.motion(HALF_TURN)
        for place in self.reach:
            cells = self.cells[place]
            shape = outline(cells) if question.get("same_orientation") else None
            if question.get("symmetry") == "central":
                self.wants[place] = shape, frozenset(map(half_turn, cells))
                self.kinds[place] = shape, cells
            else:
                self.wants[place] = self.kinds[place] = shape

    def _reach(self, place: int) -> int:
        """No cell of the board is farther away than this."""
        right, bottom = self.width - 1, self.height - 1
        return min(max(x, right - x) + max(y, bottom - y) for x, y in self.cells[place]) - 1

    def best_profit(self, costs: Sequence[int], scale: int, floor: int) -> int:
        """The largest `scale`·d² less both costs, or `floor` if that is larger. A good floor saves work."""
        firsts = self._promising(self.firsts, self.seconds, costs, scale, floor)
        seconds = sorted(self._promising(self.seconds, firsts, costs, scale, floor), key=costs.__getitem__)
        of_kind: dict[Hashable, int] = defaultdict(int)
        for number, place in enumerate(seconds):
            of_kind[self.kinds[place]] |= 1 << number
        everyone = (1 << len(seconds)) - 1

        best, due = floor, defaultdict(list, {self.least: firsts})
        for distance, too_near in zip(range(self.most + 1), self._nearer_than(seconds), strict=False):
            for first in due.pop(distance, ()):
                excluded = everyone ^ of_kind[self.wants[first]]
                for x, y in self.cells[first]:
                    excluded |= too_near[y][x]
                if excluded != everyone:
                    cost = costs[first] + costs[seconds[lowest_clear_bit(excluded)]]
                    best = max(best, scale * distance**2 - cost)
                    # A farther twin costs no less, so nothing can beat `best` before this distance.
                    due[isqrt((best + cost) // scale) + 1].append(first)
            if not due:
                break
        return best

    def _promising(
        self, places: Sequence[int], partners: Sequence[int], costs: Sequence[int], scale: int, floor: int
    ) -> list[int]:
        cheapest = min((costs[place] for place in partners), default=0)
        return [place for place in places if scale * self.reach[place] ** 2 - costs[place] - cheapest > floor]

    def _nearer_than(self, places: Sequence[int]) -> Iterator[Grid]:
        """For d = 0, 1, 2...: bit i of a cell says that place i is at a twin distance below d from it."""
        grid = [[0] * self.width for _ in range(self.height)]
        for number, place in enumerate(places):
            for x, y in self.cells[place]:
                grid[y][x] |= 1 << number
        blank = [0] * self.width
        while True:
            yield grid
            grid = [
                [
                    a | b | c | d | e
                    for a, b, c, d, e in zip(row, up, down, [0, *row], [*row[1:], 0], strict=False)
                ]
                for row, up, down in zip(grid, [blank, *grid], [*grid[1:], blank], strict=False)
            ]
