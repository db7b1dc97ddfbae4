"""Tilings of a rectangle with even sides, up to symmetry, for the exact-cover packages."""

from typing import Any

from gridproof.encodings.packing import Packing
from gridproof.pipeline.instance import Instance

SATISFIABLE = 10


def count_with_xcover(instance: Instance) -> dict[str, Any]:
    import xcover

    return _counted(sum(1 for _ in xcover.covers(_options(instance))))


def count_with_miniexact(instance: Instance) -> dict[str, Any]:
    import miniexact

    solver, options = miniexact.miniexacts_x(), _options(instance)
    items = [solver.primary(str(item)) for item in range(1 + max(map(max, options)))]
    for option in options:
        solver.add([items[item] for item in option])
    return _counted(sum(1 for _ in iter(lambda: solver.solve() == SATISFIABLE, False)))


def _options(instance: Instance) -> list[list[int]]:
    """The X keeps its centre in one quarter of the board, so that each tiling is met once."""
    puzzle = instance.puzzle
    assert isinstance(puzzle, Packing) and puzzle.width != puzzle.height
    assert puzzle.width % 2 == puzzle.height % 2 == 0
    number = {item: index for index, item in enumerate([*puzzle.pieces, *sorted(puzzle.board)])}
    return [
        [number[letter], *(number[cell] for cell in cells)]
        for letter in puzzle.pieces
        for cells in map(sorted, puzzle.places(letter))
        if letter != "X" or (2 * cells[2][0] < puzzle.width and 2 * cells[2][1] < puzzle.height)
    ]


def _counted(tilings: int) -> dict[str, Any]:
    return {"stopped_by": "settled", "count_distinct": tilings}
