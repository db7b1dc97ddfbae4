"""Splits a seed into islands that cannot affect each other, and enumerates each alone.

An island's *reach* is every cell that any of its plays uses. If no cell of one reach is in line with a cell
of another and within three steps, no row of three or four can hold crosses of both. The complete positions
are then exactly the combinations of the islands' own.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from math import prod
from typing import NamedTuple

import numpy as np

from gridproof.encodings.crosses.rules import DIRECTIONS
from gridproof.encodings.grid import Cell, Shape, bounding_box, normalised, shifted
from gridproof.pipeline.engines.contract import SavedSearch
from gridproof.pipeline.engines.crosses_search.board import REACH
from gridproof.pipeline.engines.crosses_search.context import Context, Work
from gridproof.pipeline.engines.crosses_search.exhaustive import collect
from gridproof.pipeline.engines.crosses_search.frame import Frame
from gridproof.pipeline.engines.crosses_search.plays import Plays
from gridproof.pipeline.instance import digest

LINKS = [(n * dx, n * dy) for dx, dy in DIRECTIONS for n in range(-REACH, REACH + 1)]


class Archipelago(NamedTuple):
    """What the islands add up to."""

    positions: int
    best: list[list[Cell]]


class Survey:
    """Collects one island's reach, its number of complete positions, and the best `keep` of them."""

    def __init__(self, sense: int, keep: int, frame: Frame) -> None:
        self.sense, self.keep, self.frame = sense, keep, frame
        self.reach = set(frame.seed)
        self.positions = 0
        self.best: list[list[Cell]] = []

    def take(self, plays: Plays) -> None:
        self.positions += plays.total
        self.reach.update(self.frame.cells(np.unique(plays.used_cells)))
        numbers = np.argsort(-self.sense * plays.lengths, kind="stable")[: self.keep]
        self.best += [self.frame.cells(plays.moves(number)) for number in numbers]
        self.best = _best_of(self.best, self.sense, self.keep)

    def save(self) -> SavedSearch:
        return {"reach": sorted(self.reach), "positions": self.positions, "best": list(self.best)}

    def restore(self, saved: SavedSearch) -> None:
        self.reach, self.positions = set(map(tuple, saved["reach"])), saved["positions"]
        self.best = [list(map(tuple, moves)) for moves in saved["best"]]


def survey_islands(context: Context) -> Work[Archipelago | None]:
    """None if the seed turns out to be one island, or if growth was cut off."""
    keep, sign = context.run.settings.keep, context.puzzle.criterion.sense
    surveys: dict[Shape, Survey] = {}
    crosses = [frozenset([cell]) for cell in sorted(context.puzzle.seed)]
    islands = _joined(crosses, crosses)
    while len(islands) > 1:
        for shape in sorted(map(normalised, islands), key=len):
            if shape not in surveys:
                survey = yield from collect(
                    f"island {digest(sorted(shape))}", shape, context, partial(Survey, sign, keep)
                )
                if survey is None:
                    return None
                surveys[shape] = survey
        placed = [(surveys[normalised(island)], bounding_box(island)[:2]) for island in islands]
        joined = _joined(islands, [shifted(survey.reach, *corner) for survey, corner in placed])
        if len(joined) == len(islands):
            return Archipelago(prod(survey.positions for survey, _ in placed), _combined(placed, sign, keep))
        islands = joined
        yield
    return None


def _joined(islands: Sequence[Shape], reaches: Sequence[Shape]) -> list[Shape]:
    """Join the islands whose reaches are linked."""
    owners: dict[Cell, list[int]] = {}
    for number, reach in enumerate(reaches):
        for cell in reach:
            owners.setdefault(cell, []).append(number)
    seen: set[int] = set()
    joined = []
    for start in range(len(islands)):
        if start in seen:
            continue
        seen.add(start)
        group = [start]
        for number in group:
            near = ((x + dx, y + dy) for x, y in reaches[number] for dx, dy in LINKS)
            linked = {other for cell in near for other in owners.pop(cell, ())} - seen
            seen |= linked
            group.extend(linked)
        joined.append(frozenset(cell for number in group for cell in islands[number]))
    return joined


def _combined(placed: Sequence[tuple[Survey, Cell]], sense: int, keep: int) -> list[list[Cell]]:
    best: list[list[Cell]] = [[]]
    for survey, (dx, dy) in placed:
        own = [[(x + dx, y + dy) for x, y in moves] for moves in survey.best]
        # With both lists best first, a pair is outdone by every pair of earlier entries.
        pairs = (one + other for rank, one in enumerate(best, 1) for other in own[: keep // rank])
        best = _best_of(pairs, sense, keep)
    return best


def _best_of(plays: Iterable[list[Cell]], sense: int, keep: int) -> list[list[Cell]]:
    return sorted(plays, key=lambda moves: -sense * len(moves))[:keep]
