"""Packing as a 0/1 model: the rules as constraints on the places, and the score as a sum over them."""

from collections import defaultdict
from collections.abc import Iterable, Set
from functools import cached_property

from gridproof.encodings.grid import Cell
from gridproof.encodings.model.constraints import Clause, Model, Total
from gridproof.encodings.model.encoding import Encoding, Query
from gridproof.encodings.packing import twins
from gridproof.encodings.packing.breaking import hold_anchor, keep_first_images
from gridproof.encodings.packing.counting import must_cover
from gridproof.encodings.packing.objectives import COVERED, FREE_REGION, PIECES, POINTS, SHARED_EDGES, R
from gridproof.encodings.packing.placements import Placement
from gridproof.encodings.packing.places import UNSHARED, Spots, place_variables, places_by_spot
from gridproof.encodings.packing.puzzle import Packing
from gridproof.encodings.packing.region import free_region
from gridproof.encodings.packing.stock import Piece
from gridproof.encodings.packing.symmetry import Representatives, Symmetry, symmetries
from gridproof.encodings.puzzle import Answer

CROWDED = 0.7


class PackingEncoding(Encoding):
    """`copies` has literals for each piece, and `covering` for each cell: one true for each copy there."""

    def __init__(self, puzzle: Packing, query: Query, model: Model) -> None:
        self.puzzle, self.query, self.model = puzzle, query, model
        self.places = place_variables(model, puzzle)
        self.copies = {key: self._copy_literals(piece) for key, piece in puzzle.stock.items()}
        self._place_each_piece()
        self.covering = self._keep_apart(list(puzzle.stock.values()), frozenset)
        for colour in range(puzzle.sets):
            self._keep_apart(
                [p for p in puzzle.stock.values() if p.colour == colour], UNSHARED[puzzle.contact]
            )
        self._meet_clues()
        if puzzle.same_orientation:
            twins.align(model, puzzle, self.places)
        if puzzle.distances or puzzle.r_at_least is not None or puzzle.r_at_most is not None:
            twins.limit_r(model, puzzle, self._distance_terms[R])
        super().__init__(puzzle, query, model)

    @cached_property
    def score(self) -> Total:
        if self.puzzle.criterion.maximises(FREE_REGION):
            return Total.counting(self._free.values())
        return Total.weighted([(weight, self._term(term)) for term, weight in self.puzzle.weights.items()])

    def can_demand(self, goal: int | None) -> bool:
        # The size of the model of r follows the first goal, so the first goal deserves a new model.
        return self.query.goal is not None or goal is None

    def decode(self, true: Set[int]) -> Answer:
        return self.puzzle.answer_of(
            Placement(*key, cells)
            for key, places in self.places.items()
            for cells, place in places.items()
            if place in true
        )

    def exclude(self, answer: Answer) -> None:
        for image in self._images(answer):
            self.model.clause(*self._differences(image))

    def images(self, answer: Answer) -> list[Answer]:
        return list(map(self.puzzle.answer_of, self._images(answer)))

    def shape_key(self, answer: Answer) -> str:
        images = self._representatives.candidates(self.puzzle.placements_in(answer))
        return min(self.puzzle.identity(self.puzzle.answer_of(image)) for image in images)

    def break_symmetry(self) -> None:
        if self._anchor and self.puzzle.sets <= 2:
            hold_anchor(self.model, self.puzzle, self.places, self._anchor)
        else:
            keep_first_images(self.model, self.puzzle, self.places)

    def cubes(self) -> list[Clause]:
        """One of the anchor's places, or none. With no anchor, one of the places on the busiest cell."""
        if self._anchor:
            places = list(self.places[self._anchor].values())
            return [*((place,) for place in places), (-self.copies[self._anchor][0],)]
        places = max((self.covering[cell] for cell in sorted(self.puzzle.board)), key=len)
        return [*((place,) for place in places), tuple(-place for place in places)]

    @cached_property
    def _anchor(self) -> tuple[str, int] | None:
        """Of the pieces that have no copies, the one with the most places."""
        singles = [key for key, piece in self.puzzle.stock.items() if piece.most == 1]
        return max(singles, key=lambda key: len(self.places[key]), default=None)

    @cached_property
    def _symmetries(self) -> list[Symmetry]:
        return symmetries(self.puzzle)

    @cached_property
    def _representatives(self) -> Representatives:
        return Representatives(self.puzzle)

    @cached_property
    def _free(self) -> dict[Cell, int]:
        return free_region(self.model, self.puzzle, self.covering)

    @cached_property
    def _distance_terms(self) -> dict[str, Total]:
        return twins.distance_terms(self.model, self.puzzle, self.places, self.query.goal)

    def _images(self, answer: Answer) -> list[frozenset[Placement]]:
        pieces = self.puzzle.placements_in(answer)
        if not self.query.symmetry_breaking:
            return [frozenset(pieces)]
        return list(dict.fromkeys(frozenset(map(symmetry, pieces)) for symmetry in self._symmetries))

    def _differences(self, layout: Set[Placement]) -> Iterable[int]:
        """Literals of which every other layout has one true: a piece is gone, or there is a further one."""
        taken = {cell for placed in layout for cell in placed.cells}
        chosen = defaultdict(list)
        for placed in layout:
            chosen[placed.key].append(self.places[placed.key][placed.cells])
        for key, piece in self.puzzle.stock.items():
            yield from (-place for place in sorted(chosen[key]))
            if piece.most == 1 and not chosen[key]:
                yield from self.copies[key]
            elif len(chosen[key]) < piece.most and taken != self.puzzle.usable:
                yield from (place for cells, place in self.places[key].items() if taken.isdisjoint(cells))

    def _copy_literals(self, piece: Piece) -> list[int]:
        places = self.places[piece.key]
        if piece.most <= 1:
            return [self.model.either(places.values())]
        # Places with one first cell exclude each other, which leaves fewer literals to count.
        starting_at = places_by_spot(places, lambda cells: frozenset([min(cells)]))
        return [self.model.either(starting_at[cell]) for cell in sorted(starting_at)]

    def _place_each_piece(self) -> None:
        given = defaultdict(list)
        for name, colour, cells in self.puzzle.given:
            given[name, colour].append(cells)
        for key, piece in self.puzzle.stock.items():
            if piece.most <= 1:
                self.model.at_most_one(self.places[key].values())
                if piece.least or given[key]:
                    self.model.clause(*self.copies[key])
                continue
            for cells in given[key]:
                self.model.clause(self.places[key][cells])
            copies = Total.counting(self.copies[key])
            if piece.least:
                self.model.at_least(copies, piece.least)
            if piece.most < len(self.puzzle.usable) // len(piece.shape):
                self.model.at_most(copies, piece.most)

    def _keep_apart(self, pieces: list[Piece], spots: Spots) -> dict[Cell, list[int]]:
        """At most one piece uses each spot. Returns each spot's users: one literal for a single piece."""
        model, users = self.model, defaultdict[Cell, list[int]](list)
        for piece in pieces:
            for spot, places in sorted(places_by_spot(self.places[piece.key], spots).items()):
                users[spot] += [model.either(places)] if piece.most == 1 else places
        for spot in sorted(users):
            model.at_most_one(users[spot])
        needed = sum(len(spots(piece.shape)) * piece.least for piece in pieces)
        if needed >= CROWDED * len(users) and not model.is_linear:
            # This follows from the rest, but a SAT solver cannot add up and see that too much is wasted.
            model.at_least(Total.counting(model.either(users[spot]) for spot in sorted(users)), needed)
        return users

    def _meet_clues(self) -> None:
        for cell in sorted(must_cover(self.puzzle)):
            self.model.clause(*self.covering[cell])
        if any(piece.cells & self.puzzle.keep_empty for piece in self.puzzle.given):
            self.model.clause()
        for line in self.puzzle.lines:
            covered = self._covered(line.cells)
            self.model.at_least(covered, line.covered)
            self.model.at_most(covered, line.covered)
        if self.puzzle.empty == "connected":
            for cell, is_free in self._free.items():
                self.model.clause(is_free, *self.covering[cell])

    def _covered(self, cells: Iterable[Cell]) -> Total:
        return Total.counting(self.model.either(self.covering[cell]) for cell in sorted(cells))

    def _term(self, term: str) -> Total:
        if term == PIECES:
            return Total.counting(literal for literals in self.copies.values() for literal in literals)
        if term == COVERED:
            return self._covered(self.puzzle.board)
        if term == POINTS:
            points = sorted(self.puzzle.points.items())
            return Total.weighted([(worth, self._covered([cell])) for cell, worth in points if worth])
        if term == SHARED_EDGES:
            return twins.shared_edges(self.model, self.puzzle, self.places)
        return self._distance_terms[term]
