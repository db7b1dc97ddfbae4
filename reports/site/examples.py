"""The page of rules: what it has to explain, and the small drawings that do so."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from gridproof.encodings.crosses.rules import DIRECTIONS, is_playable, row_length
from gridproof.encodings.grid import Cell, cells_of
from gridproof.encodings.packing import Packing, PieceSet
from gridproof.encodings.packing.objectives import FREE_REGION
from gridproof.encodings.packing.pieces import PENTOMINOES
from gridproof.reports.measures import uses_distances
from gridproof.reports.pictures import crosses, packing, palette
from gridproof.reports.pictures.scene import Discs, Group, Lines, Mark, Scene
from gridproof.reports.site.report import Report

SUBJECTS = (
    "packing",
    "article",
    "apart",
    "distances",
    "same_orientation",
    "free_region",
    "crosses",
    "growth",
)


class Example(NamedTuple):
    """`name` finds the caption in the language files."""

    name: str
    scene: Scene
    is_allowed: bool | None = None


def pentomino_question(side: int = 12) -> dict[str, Any]:
    board, two_sets = cells_of(["X" * side] * side), (PieceSet(PENTOMINOES),) * 2
    return Packing("min-r", (side, side), board, two_sets).describe()


def subjects_of(reports: Iterable[Report]) -> set[str]:
    """Those of `SUBJECTS` that a reader of these pages needs. Growth is played by the rules of crosses."""
    subjects = set()
    for report in reports:
        puzzle = report.run.instance.puzzle
        subjects.add(report.kind)
        if not isinstance(puzzle, Packing):
            subjects.add("crosses")
            continue
        is_apart = puzzle.contact == "none" and puzzle.sets > 1 and "lattice" not in report.question
        needs = {
            "article": is_apart and puzzle.has_twins and puzzle.shapes == PENTOMINOES,
            "apart": is_apart,
            "distances": uses_distances(puzzle),
            "same_orientation": puzzle.same_orientation,
            "free_region": puzzle.criterion.measure == FREE_REGION,
        }
        subjects.update(subject for subject, is_needed in needs.items() if is_needed)
    return subjects


@cache
def examples() -> dict[str, list[Example]]:
    ring = Discs([(3, 2)], 0.28, palette.UNPLAYABLE.fill, palette.MISTAKE, 0.08)
    return {
        "apart": [
            Example("apart", _layout("PP.L./PP.L./P..L./...LL/....."), True),
            Example("other_set", _layout("PPl../PPl../P.l../..ll./....."), True),
            Example("corner", _layout("PPP../.PP../...UU/....U/...UU", ring), False),
        ],
        "distances": [
            Example("distance_0", _layout("PP.../PPpp./P.pp./...p./.....")),
            Example("distance_1", _layout("PPP../.PP../...pp/...pp/....p")),
            Example("distance_3", _layout("PP.../PP.../P...p/...pp/...pp")),
        ],
        "same_orientation": [
            Example("shifted", _layout("PP.../PP.pp/P..pp/...p./.....", hints=""), True),
            Example("turned", _layout("PP.../PP..p/P..pp/...pp/.....", hints=""), False),
            Example("flipped", _layout("PP.../PP.pp/P..pp/....p/.....", hints=""), False),
        ],
        "free_region": [Example("free_region", _layout("..V../..V../VVVl./llll./.....", hints="free"))],
        "moves": [
            _move("end", "XX/XX", (2, 0)),
            _move("middle", "X../.../..X", (1, 1)),
            _move("two", "XX", (2, 1)),
            _move("four", "XXX/XX.", (3, 0)),
        ],
    }


def _layout(picture: str, *extras: Mark, hints: str = "walk") -> Scene:
    """A few pieces on a small board, with the `walk` between twins or the `free` region in view."""
    scene = packing.board(pentomino_question(5), {"layout": picture.split("/")})
    groups = [group for group in scene.groups if group.attributes.get("class") in (None, "piece", hints)]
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
