"""A picture of the argument behind `scan_order: quadrants`: the unused vertices of each quarter."""

from collections.abc import Iterable
from typing import NamedTuple

from gridproof.encodings.grid import ALL_TURNS, Cell, Turn
from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing import Packing, Placement
from gridproof.reports.pictures import packing, palette
from gridproof.reports.pictures.scene import Discs, Group, Label, Lines, Mark, Scene
from gridproof.reports.site.knowledge.rules import is_rectangle
from gridproof.reports.site.report import Report

QUARTERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))  # in the order of the search


class Quadrants(NamedTuple):
    scene: Scene
    unused: int
    shares: list[float]


def quadrants_picture(reports: Iterable[Report]) -> Quadrants | None:
    """Of the first layout that the argument fits, turned so that its lightest quarter comes first."""
    for report in reports:
        puzzle = report.run.instance.puzzle
        if isinstance(puzzle, Packing) and report.best and _fits(puzzle):
            pieces = puzzle.placements_in(report.best)
            images = [_turned(puzzle, pieces, turn) for turn in ALL_TURNS]
            return _picture(puzzle, min(images, key=lambda image: _shares(puzzle, image)))
    return None


def _fits(puzzle: Packing) -> bool:
    is_square = is_rectangle(puzzle.describe()) and puzzle.width == puzzle.height
    return is_square and puzzle.has_twins and puzzle.contact == "none" and not puzzle.given


def _turned(puzzle: Packing, pieces: Iterable[Placement], turn: Turn) -> list[Placement]:
    image = SQUARE.turned_in_place(puzzle.board, turn)
    return [piece._replace(cells=frozenset(image[cell] for cell in piece.cells)) for piece in pieces]


def _unused(puzzle: Packing, pieces: list[Placement]) -> list[list[Cell]]:
    """For each set, the vertices that none of its pieces has."""
    covered = [
        [cell for piece in pieces if piece.set_index == index for cell in piece.cells] for index in (0, 1)
    ]
    return [sorted(SQUARE.corners(puzzle.board) - SQUARE.corners(cells)) for cells in covered]


def _shares(puzzle: Packing, pieces: list[Placement]) -> list[float]:
    """A vertex on a middle line is shared equally."""

    def on_side(coordinate: int, side: int) -> float:
        return 0.5 if 2 * coordinate == puzzle.width else float((2 * coordinate - puzzle.width) * side > 0)

    unused = [vertex for of_set in _unused(puzzle, pieces) for vertex in of_set]
    return [sum(on_side(x, across) * on_side(y, down) for x, y in unused) for across, down in QUARTERS]


def _picture(puzzle: Packing, pieces: list[Placement]) -> Quadrants:
    board = packing.board(puzzle.describe(), puzzle.answer_of(pieces), detailed=False)
    side, middle = puzzle.width, puzzle.width / 2
    first, second = _unused(puzzle, pieces)
    shares = _shares(puzzle, pieces)
    marks: list[Mark] = [
        Lines(
            [[(middle, -1), (middle, side + 1)], [(-0.4, middle), (side + 0.4, middle)]], palette.INK, 0.09
        ),
        Discs([(x, y) for x, y in first], 0.3, palette.SEARCHED[0].fill, palette.INK),
        Discs([(x, y) for x, y in second], 0.17, palette.SEARCHED[1].fill, palette.INK),
    ]
    for (across, down), share in zip(QUARTERS, shares, strict=True):
        place = middle + across * side / 4, middle + down * (middle + 0.9)
        marks.append(Label(place, _with_fraction(share), 0.75, palette.INK))
    faded = Group([mark for group in board.groups for mark in group.marks], {"opacity": "0.4"})
    return Quadrants(
        Scene(-0.5, -1.5, side + 1, side + 3, [faded, Group(marks)]), len(first + second), shares
    )


def _with_fraction(share: float) -> str:
    return f"{int(share)}{('', '¼', '½', '¾')[int(share * 4) % 4]}"
