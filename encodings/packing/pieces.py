"""The named families of pieces, as drawn: the drawing matters under `turns: rotate` and `turns: fixed`."""

from collections.abc import Callable
from functools import cache

from gridproof.encodings.grid import (
    EDGE_STEPS,
    ROTATIONS,
    Shape,
    bounding_box,
    cells_of,
    normalised,
    orientations,
)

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


def flattest_first(shape: Shape) -> tuple[int, list[tuple[int, int]]]:
    return bounding_box(shape)[3], sorted((y, x) for x, y in shape)


@cache
def free_polyominoes(size: int) -> tuple[Shape, ...]:
    """One of each shape up to rotation and reflection, lying on its long side."""
    if size == 1:
        return (frozenset({(0, 0)}),)
    grown = {
        min(orientations(shape | {(x + dx, y + dy)}), key=flattest_first)
        for shape in free_polyominoes(size - 1)
        for x, y in shape
        for dx, dy in EDGE_STEPS
        if (x + dx, y + dy) not in shape
    }
    return tuple(sorted(grown, key=flattest_first))


def _hexominoes() -> dict[str, Shape]:
    return {f"H{number:02}": shape for number, shape in enumerate(free_polyominoes(6), 1)}


def _one_sided_pentominoes() -> dict[str, Shape]:
    """`Fm` is the mirror image of F. A piece that a rotation takes to its mirror image needs none."""
    pieces = dict(PENTOMINOES)
    for letter, shape in PENTOMINOES.items():
        mirrored = normalised((-x, y) for x, y in shape)
        if mirrored not in orientations(shape, ROTATIONS):
            pieces[f"{letter}m"] = mirrored
    return dict(sorted(pieces.items()))


FAMILIES: dict[str, Callable[[], dict[str, Shape]]] = {
    "dominoes": lambda: {"D": cells_of("XX")},
    "trominoes": lambda: {"I": cells_of("XXX"), "L": cells_of("XX/X.")},
    "tetrominoes": lambda: TETROMINOES,
    "pentominoes": lambda: PENTOMINOES,
    "hexominoes": _hexominoes,
    ONE_SIDED: _one_sided_pentominoes,
}
