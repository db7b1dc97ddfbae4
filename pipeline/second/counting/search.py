"""Counts the layouts, and then, by Burnside's lemma, those that differ up to symmetry."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from gridproof.pipeline.second.contract import Claim, Finding, Question, UnsupportedError
from gridproof.pipeline.second.counting.pieces import Pieces, Place, Symmetry
from gridproof.pipeline.second.counting.sweep import Move, Sweep


class CountingSearch:
    method = "counts the layouts, cell by cell"
    parts, plan = 1, "one sweep"

    def __init__(self, question: Question, claim: Claim) -> None:
        self.claim, self.pieces = claim, Pieces(question)
        if "lower" in claim or "upper" in claim:
            raise UnsupportedError("it counts, and does not bound a value")
        taken = frozenset[int]().union(*(place.cells for place in self.pieces.given))
        self.places = [
            place for place in self.pieces.places if place in self.pieces.given or not place.cells & taken
        ]
        self.symmetries = list(self.pieces.symmetries())
        self.positions, self.done = 0, 0.0

    def run(self, part: int) -> Finding:
        demanded = self.pieces.demanded()
        count = self._count(self._moves_kept_by(demanded) if demanded else self._with_one_piece_held())
        if not count or "count_distinct" not in self.claim:
            return Finding(self.positions, count, 0, [])
        kept = sum(self._count(self._moves_kept_by([one, *demanded])) for one in self.symmetries[1:])
        distinct, remainder = divmod(count + kept, len(self.symmetries))
        assert remainder == 0, "the symmetries form a group"
        return Finding(self.positions, count, distinct, [])

    def _count(self, moves: Iterable[Move]) -> int:
        count = 0
        for states, share, layouts in Sweep(self.pieces, moves).run():
            self.positions += states
            self.done += share
            count += layouts
        return count

    def _with_one_piece_held(self) -> list[Move]:
        """A piece that lies once lies as often on each image of a place. The first image stands for all."""
        singles = [key for key, piece in self.pieces.stock.items() if piece.least == piece.most == 1]
        if not singles:
            return [Move([place]) for place in self.places]
        held = min(singles, key=lambda key: sum(place.key == key for place in self.places))
        symmetries = [symmetry for symmetry in self.symmetries if symmetry.keys[held] == held]
        moves = []
        for place in self.places:
            images = {symmetry.image(place) for symmetry in symmetries} if place.key == held else {place}
            if place == min(images, key=_order):
                moves.append(Move([place], len(images)))
        return moves

    def _moves_kept_by(self, symmetries: list[Symmetry]) -> Iterator[Move]:
        """A layout that the symmetries keep is made of whole orbits of places."""
        places = set(self.places)
        for place in self.places:
            orbit = [place]
            for member in orbit:
                if member not in places:
                    break
                orbit += {symmetry.image(member) for symmetry in symmetries}.difference(orbit)
            else:
                is_first = place == min(orbit, key=_order)
                if is_first and not any(self._clash(*two) for two in combinations(orbit, 2)):
                    yield Move(orbit)

    def _clash(self, one: Place, other: Place) -> bool:
        is_one_set = one.key[1] == other.key[1]
        too_near = one.cells.union(*(self.pieces.near[cell] for cell in one.cells if is_one_set))
        return bool(too_near & other.cells)


def _order(place: Place) -> tuple[list[int], tuple[str, int]]:
    return sorted(place.cells), place.key
