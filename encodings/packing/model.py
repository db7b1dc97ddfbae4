"""Packing as a 0/1 model: the rules as constraints on the places, and the score as a sum over them."""

from collections import defaultdict
from collections.abc import Iterable, Set
from functools import cache, cached_property

from gridproof.encodings.grid import Cell
from gridproof.encodings.model.constraints import FALSE, Clause, Model, Total
from gridproof.encodings.model.encoding import Encoding, Query
from gridproof.encodings.packing import objectives, regions, twins
from gridproof.encodings.packing.breaking import keep_first_images
from gridproof.encodings.packing.conditions import Count
from gridproof.encodings.packing.counting import covered_range
from gridproof.encodings.packing.logic import Logic
from gridproof.encodings.packing.placements import Placement
from gridproof.encodings.packing.places import Spots, place_variables, places_by_spot
from gridproof.encodings.packing.puzzle import Packing
from gridproof.encodings.packing.stock import Piece, PieceKey
from gridproof.encodings.packing.symmetry import Symmetry
from gridproof.encodings.puzzle import Answer

CROWDED = 0.7

Users = defaultdict[Cell, dict[PieceKey, list[int]]]
"""For each spot, and each piece that can take it up, literals of which one is true if it does."""


class PackingEncoding(Encoding):
    """`copies` has literals for each piece, one true for each copy. `covered` has one for each cell."""

    def __init__(self, puzzle: Packing, query: Query, model: Model) -> None:
        self.puzzle, self.query, self.model = puzzle, query, model
        self.places = place_variables(model, puzzle, query.places)
        self.copies = {key: self._copy_literals(piece) for key, piece in puzzle.stock.items()}
        self._place_each_piece()
        self.covering = self._keep_apart(list(puzzle.stock.values()), frozenset)
        self.claiming = [
            self._keep_apart([p for p in puzzle.stock.values() if p.set_index == index], puzzle.claimed)
            for index in range(puzzle.sets)
        ]
        self._meet_conditions()
        self._join_regions()
        if puzzle.blocks:
            self._block()
        if puzzle.same_orientation:
            twins.align(model, puzzle, self.places)
        if puzzle.distances or puzzle.r_at_least is not None or puzzle.r_at_most is not None:
            twins.limit_r(model, puzzle, self._distance_terms[objectives.R])
        super().__init__(puzzle, query, model)

    @cached_property
    def score(self) -> Total:
        if self.puzzle.criterion.maximises(objectives.FREE_REGION):
            return Total.counting(self._free.values())
        return Total.weighted([(weight, self._term(term)) for term, weight in self.puzzle.weights.items()])

    @cached_property
    def covered(self) -> dict[Cell, int]:
        return {cell: self.model.either(_all_of(self.covering[cell])) for cell in sorted(self.puzzle.board)}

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
        images = self.puzzle.symmetries.candidates(self.puzzle.placements_in(answer))
        return min(self.puzzle.identity(self.puzzle.answer_of(image)) for image in images)

    def break_symmetry(self) -> None:
        keep_first_images(self.model, self.puzzle, self.places, self._lead)

    def cubes(self) -> list[Clause]:
        """One of the lead's places, or none. With no lead, one of the places on the busiest cell."""
        if self._lead:
            places = list(self.places[self._lead].values())
            return [*((place,) for place in places), (-self.copies[self._lead][0],)]
        places = max((_all_of(self.covering[cell]) for cell in sorted(self.puzzle.board)), key=len)
        return [*((place,) for place in places), tuple(-place for place in places)]

    @cached_property
    def _lead(self) -> PieceKey | None:
        """Of the pieces that have no copies, the one with the most places."""
        singles = [key for key, piece in self.puzzle.stock.items() if piece.most == 1]
        return max(singles, key=lambda key: len(self.places[key]), default=None)

    @cached_property
    def _symmetries(self) -> list[Symmetry]:
        return self.puzzle.symmetries.group()

    @cached_property
    def _free(self) -> dict[Cell, int]:
        empty = {cell: -is_covered for cell, is_covered in self.covered.items()}
        return regions.joined_region(
            self.model, self.puzzle, empty, len(empty) - covered_range(self.puzzle)[0]
        )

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
        for given in self.puzzle.given:
            self.model.clause(self.places[given.key].get(given.cells, FALSE))
        for key, piece in self.puzzle.stock.items():
            if piece.most <= 1:
                self.model.at_most_one(self.places[key].values())
                if piece.least:
                    self.model.clause(*self.copies[key])
                continue
            copies = Total.counting(self.copies[key])
            if piece.least:
                self.model.at_least(copies, piece.least)
            if piece.most < len(self.puzzle.board) // len(piece.shape):
                self.model.at_most(copies, piece.most)

    def _keep_apart(self, pieces: list[Piece], spots: Spots) -> Users:
        """For each spot, the sum of the places that take it up is at most 1."""
        model, users = self.model, Users(dict)
        for piece in pieces:
            for spot, places in sorted(places_by_spot(self.places[piece.key], spots).items()):
                users[spot][piece.key] = [model.either(places)] if piece.most == 1 else places
        for spot in sorted(users):
            model.at_most_one(_all_of(users[spot]))
        needed = sum(len(spots(piece.shape)) * piece.least for piece in pieces)
        if needed and needed >= CROWDED * len(users) and not model.is_linear:
            # This follows from the rest, but a SAT solver cannot add up and see that too much is wasted.
            model.at_least(Total.counting(model.either(_all_of(users[s])) for s in sorted(users)), needed)
        return users

    def _meet_conditions(self) -> None:
        for cell in sorted(self.puzzle.must_cover):
            self.model.clause(*_all_of(self.covering[cell]))
        if not all(given.cells <= self.puzzle.usable for given in self.puzzle.given):
            self.model.clause()
        logic = Logic(self.model, self.places, self._counted)
        for condition in self.puzzle.open_conditions:
            logic.demand(condition)

    def _counted(self, count: Count) -> list[int]:
        return [
            self.model.either(
                one for key, own in self.covering[cell].items() if count.counts(key) for one in own
            )
            for cell in sorted(count.cells)
        ]

    def _join_regions(self) -> None:
        if self.puzzle.empty == "connected":
            for cell, is_free in self._free.items():
                self.model.clause(is_free, self.covered[cell])
        if self.puzzle.covered == "connected":
            joined = regions.joined_region(
                self.model, self.puzzle, self.covered, covered_range(self.puzzle)[1]
            )
            for cell, is_joined in joined.items():
                self.model.clause(is_joined, -self.covered[cell])

    def _block(self) -> None:
        """At each place, a piece is in the way, or the set has no copy to spare."""
        model, puzzle = self.model, self.puzzle
        is_used_up = cache(self._used_up)
        for key, cells in puzzle.blocked_places():
            users = [self.covering[cell] for cell in sorted(cells)]
            if key:
                users += [self.claiming[key[1]][spot] for spot in sorted(puzzle.claimed(cells))]
            in_the_way = [model.either(_all_of(own)) for own in users]
            if model.is_linear:  # counted once for each spot, a third of a piece would block three cells
                in_the_way = [place for literal in in_the_way for place in model.terms_of(literal)]
            model.clause(is_used_up(key) if key else FALSE, *in_the_way)

    def _used_up(self, key: PieceKey) -> int:
        piece, copies = self.puzzle.stock[key], self.copies[key]
        if piece.most == 1:
            return copies[0]
        if piece.most > len(copies):
            return FALSE
        used_up = self.model.variable("used_up", "every copy of a piece is placed")
        self.model.at_least(Total.counting(copies), piece.most, unless=-used_up)
        return used_up

    def _term(self, term: str) -> Total:
        puzzle = self.puzzle
        match term:
            case objectives.PIECES:
                return Total.counting(literal for literals in self.copies.values() for literal in literals)
            case objectives.COVERED:
                return Total.counting(self.covered.values())
            case objectives.POINTS:
                return _worth((puzzle.points.get(cell, 0), [one]) for cell, one in self.covered.items())
            case objectives.PIECE_POINTS:
                return _worth(
                    (puzzle.piece_points.get(name, 0), own) for (name, _), own in self.copies.items()
                )
            case objectives.ENCLOSED:
                is_wanted = puzzle.criterion.sense * puzzle.weights[term] > 0
                enclosed = regions.surely_enclosed if is_wanted else regions.perhaps_enclosed
                return enclosed(self.model, puzzle, self.covered)
            case objectives.SHARED_EDGES:
                return twins.shared_edges(self.model, puzzle, self.places)
        return self._distance_terms[term]


def _all_of(users: dict[PieceKey, list[int]]) -> list[int]:
    return [literal for literals in users.values() for literal in literals]


def _worth(literals_by_points: Iterable[tuple[int, list[int]]]) -> Total:
    return Total.weighted([(points, Total.counting(own)) for points, own in literals_by_points if points])
