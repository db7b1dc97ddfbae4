"""The named families of pieces, as drawn: the drawing matters under `turns: rotate` and `turns: fixed`."""

from collections.abc import Callable
from functools import cache
from string import ascii_uppercase
from typing import NamedTuple

from gridproof.encodings.grid import Cell, Shape, cells_of
from gridproof.encodings.lattice import CUBIC, HEXAGONAL, SQUARE, TRIANGULAR, Lattice

ONE_SIDED = "one-sided-pentominoes"

PENTOMINOES: dict[str, Shape] = {
    "F": cells_of(".XX/XX./.X."),
    "I": cells_of("XXXXX"),
    "L": cells_of("XXXX/X..."),
    "N": cells_of("XX../.XXX"),
    "P": cells_of("XX/XX/X."),
    "T": cells_of("XXX/.X./.X."),
    "U": cells_of("X.X/XXX"),
    "V": cells_of("X../X../XXX"),
    "W": cells_of("X../XX./.XX"),
    "X": cells_of(".X./XXX/.X."),
    "Y": cells_of("XXXX/.X.."),
    "Z": cells_of("XX./.X./.XX"),
}

TETROMINOES: dict[str, Shape] = {
    "I": cells_of("XXXX"),
    "L": cells_of("XXX/X.."),
    "O": cells_of("XX/XX"),
    "S": cells_of("XX./.XX"),
    "T": cells_of("XXX/.X."),
}

# The two screws and the tripod, under their names in the Soma cube.
SOLID_TETRACUBES: dict[str, Shape] = {
    "A": cells_of([["XX", ".X"], ["..", ".X"]]),
    "B": cells_of([["XX", "X."], ["..", "X."]]),
    "P": cells_of([["XX", "X."], ["X.", ".."]]),
}


class Family(NamedTuple):
    lattice: Lattice
    pieces: Callable[[], dict[str, Shape]]
    has_mirror_images: bool = False  # it tells a piece from its mirror image, and holds both


def flattest_first(shape: Shape) -> tuple[list[int], list[Cell]]:
    cells = sorted(cell[::-1] for cell in shape)
    return [max(axis) for axis in zip(*cells, strict=True)][:-1], cells


@cache
def polyforms(lattice: Lattice, size: int) -> tuple[Shape, ...]:
    """One of each joined shape, lying on its long side. A flat one may be flipped, and a solid one not."""
    if size == 1:
        return (frozenset({(0,) * lattice.dimensions}),)
    motions = lattice.motions if lattice.dimensions == 2 else lattice.rotations
    grown = {
        min(lattice.orientations(shape | {beside}, motions), key=flattest_first)
        for shape in polyforms(lattice, size - 1)
        for cell in shape
        for beside in lattice.beside(cell)
        if beside not in shape
    }
    return tuple(sorted(grown, key=flattest_first))


def one_cube_thick(pieces: dict[str, Shape]) -> dict[str, Shape]:
    return {name: frozenset((*cell, 0) for cell in shape) for name, shape in pieces.items()}


def _lettered(lattice: Lattice, size: int) -> Family:
    return Family(lattice, lambda: dict(zip(ascii_uppercase, polyforms(lattice, size), strict=False)))


def _hexominoes() -> dict[str, Shape]:
    return {f"H{number:02}": shape for number, shape in enumerate(polyforms(SQUARE, 6), 1)}


def _one_sided_pentominoes() -> dict[str, Shape]:
    """`Fm` is the mirror image of F. A piece that a rotation takes to its mirror image needs none."""
    pieces = dict(PENTOMINOES)
    for letter, shape in PENTOMINOES.items():
        mirrored = SQUARE.normalised((-x, y) for x, y in shape)
        if mirrored not in SQUARE.orientations(shape, SQUARE.rotations):
            pieces[f"{letter}m"] = mirrored
    return dict(sorted(pieces.items()))


def _soma() -> dict[str, Shape]:
    flat = {"L": TETROMINOES["L"], "T": TETROMINOES["T"], "V": cells_of("XX/X."), "Z": TETROMINOES["S"]}
    return SOLID_TETRACUBES | one_cube_thick(flat)


def _pentacubes() -> dict[str, Shape]:
    solid = [shape for shape in polyforms(CUBIC, 5) if any(z for _, _, z in shape)]
    return one_cube_thick(PENTOMINOES) | {f"C{number:02}": shape for number, shape in enumerate(solid, 1)}


FAMILIES = {
    "dominoes": Family(SQUARE, lambda: {"D": cells_of("XX")}),
    "trominoes": Family(SQUARE, lambda: {"I": cells_of("XXX"), "L": cells_of("XX/X.")}),
    "tetrominoes": Family(SQUARE, lambda: TETROMINOES),
    "pentominoes": Family(SQUARE, lambda: PENTOMINOES),
    "hexominoes": Family(SQUARE, _hexominoes),
    ONE_SIDED: Family(SQUARE, _one_sided_pentominoes, has_mirror_images=True),
    "trihexes": _lettered(HEXAGONAL, 3),
    "tetrahexes": _lettered(HEXAGONAL, 4),
    "pentahexes": _lettered(HEXAGONAL, 5),
    "pentiamonds": _lettered(TRIANGULAR, 5),
    "hexiamonds": _lettered(TRIANGULAR, 6),
    "heptiamonds": _lettered(TRIANGULAR, 7),
    "soma": Family(CUBIC, _soma, has_mirror_images=True),
    "tetracubes": Family(
        CUBIC, lambda: SOLID_TETRACUBES | one_cube_thick(TETROMINOES), has_mirror_images=True
    ),
    "pentacubes": Family(CUBIC, _pentacubes, has_mirror_images=True),
}
