"""Packing as a 0/1 model: one variable for each place that a piece can take."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Set
from functools import cached_property

from gridproof.encodings.grid import EDGE_STEPS, Cell, Shape, normalised, rows_of, vertices
from gridproof.encodings.model.constraints import FALSE, Clause, Model, Total
from gridproof.encodings.model.encoding import Encoding, Query
from gridproof.encodings.packing.counting import cells_needed
from gridproof.encodings.packing.distance import Places
from gridproof.encodings.packing.objectives import FREE_REGION
from gridproof.encodings.packing.placements import Placement, placements_of
from gridproof.encodings.packing.puzzle import Packing
from gridproof.encodings.packing.symmetry import Symmetry, symmetries
from gridproof.encodings.packing.twins import twin_total
from gridproof.encodings.puzzle import Answer

Piece = tuple[str, int]
Spots = Callable[[Shape], Shape]

CONTESTED = "?"
SWAP_BUCKETS = 24
CROWDED = 0.7


def edges(cells: Iterable[Cell]) -> Shape:
    """The midpoints of the cells' sides, in doubled coordinates."""
    return frozenset((2 * x + dx, 2 * y + dy) for x, y in cells for dx, dy in EDGE_STEPS)


# What two pieces of one set share exactly when they touch in a way that the rule forbids.
UNSHARED: dict[str, Spots] = {
    "none": vertices,
    "corners": edges,
    "any": lambda cells: frozenset(),
}


def open_places(puzzle: Packing) -> dict[Piece, list[Shape]]:
    """Where each piece may go, once the given pieces are on the board."""
    unshared = UNSHARED[puzzle.contact]
    given = {(letter, colour): cells for letter, colour, cells in puzzle.given}
    taken = frozenset[Cell]().union(*given.values())
    claimed = [
        unshared(frozenset(cell for piece in puzzle.given if piece.colour == colour for cell in piece.cells))
        for colour in range(puzzle.sets)
    ]
    places = {}
    for letter in sorted(puzzle.pieces):
        free = [cells for cells in puzzle.places(letter) if taken.isdisjoint(cells)]
        for colour, out_of_bounds in enumerate(claimed):
            if (letter, colour) in given:
                places[letter, colour] = [given[letter, colour]]
            else:
                places[letter, colour] = [
                    cells for cells in free if out_of_bounds.isdisjoint(unshared(cells))
                ]
    return places


class PackingEncoding(Encoding):
    def __init__(self, puzzle: Packing, query: Query, model: Model) -> None:
        self.puzzle, self.query, self.model = puzzle, query, model
        self.places = self._place_variables()
        self.placed = {piece: model.either(places.values()) for piece, places in self.places.items()}
        self._place_each_piece()
        self.covering = self._keep_apart(self.places, frozenset)
        for colour in range(puzzle.sets):
            self._keep_apart([p for p in self.places if p[1] == colour], UNSHARED[puzzle.contact])
        if not puzzle.criterion.leaves_pieces_out and cells_needed(puzzle) == len(puzzle.board):
            for cell in sorted(puzzle.board):
                model.clause(*self.covering[cell])
        if puzzle.same_orientation:
            self._align_twins()
        self._r: Total | None = None
        if puzzle.distances or puzzle.r_at_least is not None or puzzle.r_at_most is not None:
            self._r = twin_total(model, puzzle, self.places, query.goal)
        super().__init__(puzzle, query, model)

    @cached_property
    def score(self) -> Total:
        if self.puzzle.criterion.leaves_pieces_out:
            return Total.counting(self.placed.values())
        if self.puzzle.criterion.maximises(FREE_REGION):
            return self._free_region()
        return self._r or twin_total(self.model, self.puzzle, self.places, self.query.goal)

    def can_demand(self, goal: int | None) -> bool:
        # The size of the model of r follows the first goal, so the first goal deserves a new model.
        return self.query.goal is not None or goal is None

    def decode(self, true: Set[int]) -> Answer:
        marks: dict[Cell, str] = {}
        for (letter, colour), places in self.places.items():
            for cell in (cell for cells, place in places.items() if place in true for cell in cells):
                marks[cell] = CONTESTED if cell in marks else letter.lower() if colour else letter
        return {"layout": rows_of(marks, self.puzzle.width, self.puzzle.height)}

    def exclude(self, answer: Answer) -> None:
        for pieces in self._images(answer, self._broken_symmetries):
            chosen = {
                (letter, colour): self.places[letter, colour][cells] for letter, colour, cells in pieces
            }
            self.model.clause(*(-chosen[p] if p in chosen else placed for p, placed in self.placed.items()))

    def images(self, answer: Answer) -> list[Answer]:
        return [self.puzzle.answer_of(pieces) for pieces in self._images(answer, self._broken_symmetries)]

    def shape_key(self, answer: Answer) -> str:
        layouts = map(self.puzzle.answer_of, self._images(answer, self._symmetries))
        return min(map(self.puzzle.identity, layouts))

    def break_symmetry(self) -> None:
        """Of a layout's images, keep one in which the anchor takes the earliest place."""
        letter, colour = self._anchor
        own = self.places[letter, colour]
        rank = {cells: number for number, cells in enumerate(own)}

        def earliest_image(piece: Placement) -> int:
            images = (symmetry(piece) for symmetry in self._symmetries)
            return min((rank[image.cells] for image in images if image.colour == colour), default=len(rank))

        leaders = []
        for cells, place in own.items():
            if earliest_image(Placement(letter, colour, cells)) < rank[cells]:
                self.model.clause(-place)
            else:
                leaders.append(cells)
        if any(symmetry.swaps_sets for symmetry in self._symmetries):
            twins = self.places[letter, 1 - colour]
            twin_rank = {
                place: earliest_image(Placement(letter, 1 - colour, c)) for c, place in twins.items()
            }
            # Comparing ranks at a few cuts only keeps the constraint small on large boards.
            for cut in leaders[:: len(leaders) // SWAP_BUCKETS + 1]:
                late = self.model.either(own[cells] for cells in leaders if rank[cells] >= rank[cut])
                twin_early = self.model.either(place for place, at in twin_rank.items() if at < rank[cut])
                self.model.clause(-late, -twin_early)

    def cubes(self) -> list[Clause]:
        """The anchor takes one of its places, or none."""
        return [*((place,) for place in self.places[self._anchor].values()), (-self.placed[self._anchor],)]

    @cached_property
    def _anchor(self) -> Piece:
        return max(self.places, key=lambda piece: len(self.places[piece]))

    @cached_property
    def _symmetries(self) -> list[Symmetry]:
        return symmetries(self.puzzle)

    @property
    def _broken_symmetries(self) -> list[Symmetry]:
        return self._symmetries if self.query.symmetry_breaking else self._symmetries[:1]

    def _images(self, answer: Answer, group: Iterable[Symmetry]) -> list[frozenset[Placement]]:
        pieces = placements_of(answer["layout"])
        return list(dict.fromkeys(frozenset(symmetry(piece) for piece in pieces) for symmetry in group))

    def _place_variables(self) -> dict[Piece, Places]:
        """Under central symmetry a piece and its twin share their variables."""
        shapes, meaning = open_places(self.puzzle), "a piece takes this place"
        if self.puzzle.symmetry != "central":
            return {piece: self.model.variables("place", meaning, shapes[piece]) for piece in shapes}
        places: dict[Piece, Places] = {}
        for letter in sorted(self.puzzle.pieces):
            opposite = {cells: self.puzzle.half_turn(cells) for cells in shapes[letter, 0]}
            allowed = set(shapes[letter, 1])
            usable = [cells for cells, twin in opposite.items() if twin in allowed and cells.isdisjoint(twin)]
            places[letter, 0] = self.model.variables("place", meaning, usable)
            places[letter, 1] = {opposite[cells]: place for cells, place in places[letter, 0].items()}
        return places

    def _place_each_piece(self) -> None:
        given = {(piece.name, piece.colour) for piece in self.puzzle.given}
        for piece, places in self.places.items():
            self.model.at_most_one(places.values())
            if not self.puzzle.criterion.leaves_pieces_out or piece in given:
                self.model.clause(self.placed[piece])

    def _keep_apart(self, pieces: Collection[Piece], spots: Spots) -> dict[Cell, list[int]]:
        """At most one of the pieces uses each spot. Returns each spot's users, one literal a piece."""
        users = defaultdict(list)
        for piece in pieces:
            places_at = defaultdict(list)
            for cells, place in self.places[piece].items():
                for spot in spots(cells):
                    places_at[spot].append(place)
            for spot in sorted(places_at):
                users[spot].append(self.model.either(places_at[spot]))
        for spot in sorted(users):
            self.model.at_most_one(users[spot])
        needed = sum(len(spots(self.puzzle.pieces[letter])) for letter, _ in pieces)
        is_crowded = not self.puzzle.criterion.leaves_pieces_out and needed >= CROWDED * len(users)
        if is_crowded and not self.model.is_linear:
            # This follows from the rest, but a SAT solver cannot add up and see that too much is wasted.
            self.model.at_least(Total.counting(self.model.either(users[s]) for s in sorted(users)), needed)
        return users

    def _align_twins(self) -> None:
        for letter in sorted(self.puzzle.pieces):
            for shape in self.puzzle.orientations(letter):
                upper, lower = (
                    self.model.either(
                        p for c, p in self.places[letter, colour].items() if normalised(c) == shape
                    )
                    for colour in (0, 1)
                )
                self.model.clause(-upper, lower)
                self.model.clause(upper, -lower)

    def _free_region(self) -> Total:
        """Empty cells that are all reached, neighbour by neighbour, from the first of them."""
        model, cells = self.model, sorted(self.puzzle.board)
        free = model.variables("free", "the cell is in the free region", cells)
        first = model.variables("first", "the cell is the free region's first", cells)
        begun = FALSE
        for cell in cells:
            model.at_most_one([free[cell], *self.covering[cell]])
            model.clause(-first[cell], free[cell])
            model.clause(-first[cell], -begun)
            earlier, begun = begun, model.variable("begun", "the free region has a cell up to this one")
            model.clause(-earlier, begun)
            model.clause(-free[cell], begun)
        model.at_most_one(first.values())
        supports = {}
        for (x, y), variable in free.items():
            beside = [(x + dx, y + dy) for dx, dy in EDGE_STEPS]
            supports[variable] = [(first[x, y],), *((free[cell],) for cell in beside if cell in free)]
        model.grounded(supports, rounds=max(1, len(cells) - cells_needed(self.puzzle)))
        return Total.counting(free.values())
