"""The decisions of the packing model: a variable for each place that a piece can take.

The copies of a piece share its variables, so a solver never sees them in different orders.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from gridproof.encodings.grid import Cell, Shape
from gridproof.encodings.model.constraints import Model
from gridproof.encodings.packing.placements import Placement
from gridproof.encodings.packing.rules import PackingRules
from gridproof.encodings.packing.stock import PieceKey

Places = Mapping[Shape, int]
"""The variable of each place of one piece."""
PlacesByPiece = Mapping[PieceKey, Places]
Narrowed = Mapping[PieceKey, Sequence[Shape]] | None
"""The only places that pieces may take, beside the given ones."""
Spots = Callable[[Shape], Shape]
"""The cells, the sides or the corners that a placed piece takes up."""


def place_variables(model: Model, puzzle: PackingRules, only: Narrowed = None) -> PlacesByPiece:
    """The places that `symmetry` takes to each other share one variable."""
    open_places = _open_places(model, puzzle, only)
    places: dict[PieceKey, dict[Shape, int]] = {key: {} for key in open_places}
    for key, own in open_places.items():
        for cells in own:
            if cells in places[key]:
                continue
            orbit = puzzle.orbit(Placement(*key, cells))
            if len(orbit) == 1 or _can_all_lie(puzzle, orbit, open_places):
                variable = model.variable("place", "a piece takes this place")
                for image in orbit:
                    places[image.key][image.cells] = variable
    return places


def places_by_spot(places: Places, spots: Spots) -> defaultdict[Cell, list[int]]:
    places_at = defaultdict(list)
    for cells, place in places.items():
        for spot in spots(cells):
            places_at[spot].append(place)
    return places_at


def _can_all_lie(
    puzzle: PackingRules, orbit: list[Placement], open_places: Mapping[PieceKey, Mapping[Shape, None]]
) -> bool:
    cells = [cell for image in orbit for cell in image.cells]
    copies = sum(image.key == orbit[0].key for image in orbit)
    return (
        all(image.cells in open_places[image.key] for image in orbit)
        and len(set(cells)) == len(cells)
        and copies <= puzzle.stock[orbit[0].key].most
    )


def _open_places(model: Model, puzzle: PackingRules, only: Narrowed) -> dict[PieceKey, dict[Shape, None]]:
    """The places of each piece's given copies, and where further copies may go beside the given pieces."""
    places: dict[PieceKey, dict[Shape, None]] = {key: {} for key in puzzle.stock}
    claimed = defaultdict[int, set[Cell]](set)
    for given in puzzle.given:
        places[given.key][given.cells] = None
        claimed[given.set_index] |= puzzle.claimed(given.cells)
    free = puzzle.usable.difference(*(piece.cells for piece in puzzle.given))
    spare = [key for key, piece in puzzle.stock.items() if len(places[key]) < piece.most]
    fitting: list[tuple[PieceKey, Iterable[Shape]]]
    if only is None:
        room, shapes = (
            puzzle.room(free),
            [(key, shape) for key in spare for shape in puzzle.orientations(*key)],
        )
        model.require_room(sum(room.count(shape) * len(shape) for _, shape in shapes))
        fitting = [(key, room.places(shape)) for key, shape in shapes]
    else:
        fitting = [(key, filter(free.issuperset, only.get(key, ()))) for key in spare]
    for key, own in fitting:
        banned = claimed[key[1]]
        places[key] |= {
            cells: None for cells in own if not banned or banned.isdisjoint(puzzle.claimed(cells))
        }
    return places
