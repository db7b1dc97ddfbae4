"""The small drawings that explain the rules."""

from typing import Any, NamedTuple

from gridproof.encodings.crosses.rules import DIRECTIONS, is_playable, row_length
from gridproof.encodings.grid import Cell, cells_of
from gridproof.encodings.packing import Packing
from gridproof.encodings.packing.pieces import PENTOMINOES
from gridproof.reports.pictures import crosses, packing, palette
from gridproof.reports.pictures.scene import Discs, Group, Lines, Mark, Scene


class Example(NamedTuple):
    """`name` finds the caption in the language files."""

    name: str
    scene: Scene
    is_allowed: bool | None = None


def pentomino_question(side: int = 12) -> dict[str, Any]:
    return Packing("min-r", side, side, cells_of(["X" * side] * side), PENTOMINOES).describe()


def examples() -> dict[str, list[Example]]:
    ring = Discs([(3, 2)], 0.28, palette.UNPLAYABLE.fill, palette.MISTAKE, 0.08)
    return {
        "contact": [
            Example("apart", _layout("PP.L./PP.L./P..L./...LL/....."), True),
            Example("other_set", _layout("PPl../PPl../P.l../..ll./....."), True),
            Example("corner", _layout("PPP../.PP../...UU/....U/...UU", ring), False),
        ],
        "measures": [
            Example("distance_0", _layout("PP.../PPpp./P.pp./...p./.....")),
            Example("distance_1", _layout("PPP../.PP../...pp/...pp/....p")),
            Example("distance_3", _layout("PP.../PP.../P...p/...pp/...pp")),
            Example("free_region", _layout("..V../..V../VVVl./llll./.....", shows_free_region=True)),
        ],
        "moves": [
            _move("end", "XX/XX", (2, 0)),
            _move("middle", "X../.../..X", (1, 1)),
            _move("two", "XX", (2, 1)),
            _move("four", "XXX/XX.", (3, 0)),
        ],
    }


def _layout(picture: str, *extras: Mark, shows_free_region: bool = False) -> Scene:
    """A few pieces on a small board, with the walks between twins in view."""
    scene = packing.board(pentomino_question(5), {"layout": picture.split("/")})
    groups = [g for g in scene.groups if shows_free_region or g.attributes.get("class") != "free"]
    return scene._replace(groups=[*(Group(group.marks) for group in groups), Group(extras)])


def _move(name: str, picture: str, cell: Cell) -> Example:
    seed = cells_of(picture)
    is_allowed = is_playable(seed, cell)
    longest = max(row_length(seed, cell, direction) for direction in DIRECTIONS)
    colour, paint = (
        (palette.ROW_OF_THREE, palette.MOVE) if is_allowed else (palette.ROW_OF_FOUR, palette.UNPLAYABLE)
    )
    band = Lines(crosses.rows_through(seed, cell, longest), colour, 1)
    marks = [band, *crosses.crosses(seed, palette.SEED), *crosses.crosses([cell], paint)]
    return Example(name, crosses.on_paper([(0, 0), (3, 2)], 1, [Group(marks)]), is_allowed)
