"""Case splits on a number of pieces. A region that has the board's symmetry keeps the program small."""

from dataclasses import dataclass

import numpy as np

from gridproof.encodings.grid import Shape
from gridproof.pipeline.engines.dual.places import Places, Reals


@dataclass(frozen=True)
class Census:
    """The number of pieces of these letters that cover any cell of the region."""

    letters: tuple[str, ...]
    region: Shape

    def row(self, places: Places) -> Reals:
        is_counted = np.isin(places.letter, [places.letters.index(letter) for letter in self.letters])
        return places.averaged(is_counted & places.meeting(self.region))


@dataclass(frozen=True)
class Limit:
    """One side of a split: the census is at most `at_most`, or with `is_above` it is more."""

    census: Census
    at_most: int
    is_above: bool

    @property
    def ceiling(self) -> int:
        return -self.at_most - 1 if self.is_above else self.at_most

    def row(self, places: Places) -> Reals:
        return -self.census.row(places) if self.is_above else self.census.row(places)


def censuses(places: Places) -> list[Census]:
    """For each letter and for all together: the pieces on a cell's orbit, and those near the centre."""
    left, top, right, bottom = places.box
    radius = {(x, y): abs(2 * x - left - right) + abs(2 * y - top - bottom) for x, y in places.puzzle.board}
    regions = [frozenset().union(*places.copies([cell])) for cell in sorted(radius)]
    regions += [frozenset(c for c in radius if radius[c] <= most) for most in sorted(set(radius.values()))]
    groups = [(letter,) for letter in places.letters] + [tuple(places.letters)]
    return list(dict.fromkeys(Census(letters, region) for region in regions for letters in groups))
