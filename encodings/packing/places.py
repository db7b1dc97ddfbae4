"""The decisions of the packing model: a variable for each place that a piece can take.

The copies of a piece share its variables, so a solver never sees them in different orders.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from gridproof.encodings.grid import EDGE_STEPS, Cell, Shape, vertices
from gridproof.encodings.model.constraints import Model
from gridproof.encodings.packing.room import Room
from gridproof.encodings.packing.rules import Rules

Places = Mapping[Shape, int]
"""The variable of each place of one piece."""
PlacesByPiece = Mapping[tuple[str, int], Places]
Spots = Callable[[Shape], Shape]
"""The cells, the edges or the vertices that a placed piece takes up."""


def edges(cells: Iterable[Cell]) -> Shape:
    """The midpoints of the cells' sides, in doubled coordinates."""
    return frozenset((2 * x + dx, 2 * y + dy) for x, y in cells for dx, dy in EDGE_STEPS)


# What two pieces of one set share exactly when they touch in a way that the rule forbids.
UNSHARED: dict[str, Spots] = {
    "none": vertices,
    "corners": edges,
    "any": lambda cells: frozenset(),
}


def place_variables(model: Model, puzzle: Rules) -> PlacesByPiece:
    """Under central symmetry a piece and its twin share their variables."""
    shapes, meaning = _open_places(model, puzzle), "a piece takes this place"
    if puzzle.symmetry != "central":
        return {key: model.variables("place", meaning, shapes[key]) for key in shapes}
    places: dict[tuple[str, int], Places] = {}
    for name in sorted(puzzle.pieces):
        opposite = {cells: puzzle.half_turn(cells) for cells in shapes[name, 0]}
        allowed = set(shapes[name, 1])
        usable = [cells for cells, twin in opposite.items() if twin in allowed and cells.isdisjoint(twin)]
        places[name, 0] = model.variables("place", meaning, usable)
        places[name, 1] = {opposite[cells]: place for cells, place in places[name, 0].items()}
    return places


def places_by_spot(places: Places, spots: Spots) -> defaultdict[Cell, list[int]]:
    places_at = defaultdict(list)
    for cells, place in places.items():
        for spot in spots(cells):
            places_at[spot].append(place)
    return places_at


def _open_places(model: Model, puzzle: Rules) -> dict[tuple[str, int], list[Shape]]:
    """The places of each piece's given copies, and where further copies may go beside the given pieces."""
    places: dict[tuple[str, int], list[Shape]] = {key: [] for key in puzzle.stock}
    unshared, claimed = UNSHARED[puzzle.contact], defaultdict[int, set[Cell]](set)
    for name, colour, cells in puzzle.given:
        places[name, colour].append(cells)
        claimed[colour] |= unshared(cells)
    room = Room(puzzle.usable.difference(*(piece.cells for piece in puzzle.given)), puzzle.height)
    shapes = [
        (piece, shape)
        for key, piece in puzzle.stock.items()
        if len(places[key]) < piece.most
        for shape in puzzle.orientations(*key)
    ]
    model.require_room(sum(room.count(shape) * len(shape) for _, shape in shapes))
    for piece, shape in shapes:
        banned = claimed[piece.colour]
        places[piece.key] += (c for c in room.places(shape) if not banned or banned.isdisjoint(unshared(c)))
    return places
