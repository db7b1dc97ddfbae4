"""A picture of the prices with which the search for the largest r prunes."""

from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing import Packing
from gridproof.encodings.packing.objectives import R
from gridproof.reports.pictures import packing, palette
from gridproof.reports.pictures.outline import outline
from gridproof.reports.pictures.scene import Discs, Group, Label, Lines, Scene, centre
from gridproof.reports.site.entry import PriceList, Pricing
from gridproof.reports.site.report import Report

LARGEST_DOT = 0.17


class Prices(NamedTuple):
    """With the farthest twins of a layout as an example."""

    scene: Scene
    letter: str
    distance: int
    paid: int


def prices_picture(reports: Iterable[Report], pricing: Pricing) -> Prices | None:
    """Of the first page that has a layout for the largest r."""
    for report in reports:
        puzzle = report.run.instance.puzzle
        is_fit = isinstance(puzzle, Packing) and report.best and puzzle.criterion.maximises(R)
        if is_fit and (price_list := pricing(puzzle)):
            return _picture(report, price_list)
    return None


def _picture(report: Report, price_list: PriceList) -> Prices:
    of_cells, of_vertices = price_list
    dearest = max(1, *of_cells.values(), *of_vertices.values())
    twins = max(packing.twins_of(report.question, report.best), key=lambda pair: pair.distance)
    pieces = twins.one, twins.other
    shades = [
        Group(
            [Lines(outline(frozenset({cell})), "none", 0, palette.ROW_OF_THREE)], {"opacity": f"{share:.2f}"}
        )
        for cell, price in sorted(of_cells.items())
        if (share := sqrt(price / dearest))
    ]
    dots = [
        Discs([(x, y)], LARGEST_DOT * sqrt(price / dearest), palette.ROW_LINE, "none")
        for (x, y), price in sorted(of_vertices.items())
    ]
    figures = [
        Label(centre(cell), str(round(price)), 0.4, palette.INK)
        for cell, price in sorted(of_cells.items())
        if round(price)
    ]
    edges = [[*loop, loop[0]] for piece in pieces for loop in outline(piece, 0.06)]
    marks = Group([Lines(edges, palette.SEED.fill, 0.1), *dots, *figures])
    paid = sum(of_cells.get(cell, 0) for piece in pieces for cell in piece)
    paid += sum(of_vertices.get(vertex, 0) for piece in pieces for vertex in SQUARE.corners(piece))
    scene = packing.board(report.question, None).with_groups(*shades, marks)
    return Prices(scene, twins.letter, twins.distance, round(paid))
