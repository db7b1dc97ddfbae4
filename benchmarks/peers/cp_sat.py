"""Two-set packing for OR-Tools CP-SAT: `any`, `min-r` and `max-r`, with `given` and `same_orientation`."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
from ortools.sat.python import cp_model

from gridproof.encodings.grid import Shape, normalised
from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing import Packing, Placement
from gridproof.pipeline.instance import Instance

Places = dict[Shape, Any]


def solve(instance: Instance) -> dict[str, Any]:
    puzzle, settings = instance.puzzle, instance.settings
    assert isinstance(puzzle, Packing) and (puzzle.sets, puzzle.contact) == (2, "none")
    model = cp_model.CpModel()
    pieces = {
        (letter, colour): {cells: model.new_bool_var("") for cells in _places(puzzle, letter, colour)}
        for letter in puzzle.shapes
        for colour in (0, 1)
    }
    _pack(model, pieces)
    _break_symmetry(model, puzzle, pieces)
    if puzzle.same_orientation:
        _align_twins(model, puzzle, pieces)
    if puzzle.objective != "any":
        is_min = puzzle.objective == "min-r"
        r = sum(_squared_distance(model, pieces[name, 0], pieces[name, 1], is_min) for name in puzzle.shapes)
        model.minimize(r if is_min else -r)

    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = settings.time_limit
    solver.parameters.num_workers = settings.threads or 0
    solver.parameters.random_seed = settings.random_seed
    status = solver.solve(model)
    is_settled = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    result: dict[str, Any] = {"stopped_by": "settled" if is_settled else "time_limit"}
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        result |= puzzle.answer_of(
            Placement(letter, colour, cells)
            for (letter, colour), places in pieces.items()
            for cells, is_used in places.items()
            if solver.value(is_used)
        )
    return result


def _places(puzzle: Packing, letter: str, colour: int) -> Iterable[Shape]:
    for piece in puzzle.given:
        if (piece.name, piece.set_index) == (letter, colour):
            return [piece.cells]
    taken = {cell for piece in puzzle.given for cell in piece.cells}
    touched = SQUARE.corners(
        cell for piece in puzzle.given if piece.set_index == colour for cell in piece.cells
    )
    return [
        cells
        for cells in puzzle.places(letter)
        if taken.isdisjoint(cells) and touched.isdisjoint(SQUARE.corners(cells))
    ]


def _pack(model: Any, pieces: dict[tuple[str, int], Places]) -> None:
    """One piece on each cell, and one of each set on each vertex: the tight model."""
    claims = defaultdict(list)
    for (_, colour), places in pieces.items():
        model.add_exactly_one(places.values())
        for cells, is_used in places.items():
            for spot in [*cells, *((colour, vertex) for vertex in SQUARE.corners(cells))]:
                claims[spot].append(is_used)
    for claimants in claims.values():
        model.add_at_most_one(claimants)


def _align_twins(model: Any, puzzle: Packing, pieces: dict[tuple[str, int], Places]) -> None:
    for letter in puzzle.shapes:
        for shape in puzzle.orientations(letter):
            upper, lower = (
                sum(
                    is_used for cells, is_used in pieces[letter, colour].items() if normalised(cells) == shape
                )
                for colour in (0, 1)
            )
            model.add(upper == lower)


def _break_symmetry(model: Any, puzzle: Packing, pieces: dict[tuple[str, int], Places]) -> None:
    """One piece keeps to the first place of each orbit."""
    letter = min(puzzle.shapes, key=lambda name: len(puzzle.orientations(name)))
    turns = [symmetry for symmetry in puzzle.symmetries.group() if not symmetry.swaps_sets]
    for cells, is_used in pieces[letter, 0].items():
        if any(sorted(turn(Placement(letter, 0, cells)).cells) < sorted(cells) for turn in turns):
            model.add(is_used == 0)


def _squared_distance(model: Any, own: Places, twin: Places, is_min: bool) -> Any:
    """A ladder of "at least k apart". On the side that the objective wants, a place needs a fitting twin."""
    one, other = (np.array([sorted(cells) for cells in places]) for places in (own, twin))
    distances = abs(one[:, None, :, None] - other[None, :, None]).sum(axis=-1).min(axis=(2, 3)) - 1
    rungs = [model.new_bool_var("") for _ in range(distances.max(initial=0))]
    for k, is_apart in enumerate(rungs, 1):
        if k > 1:
            model.add_implication(is_apart, rungs[k - 2])
        excuse, fits = (is_apart, distances < k) if is_min else (~is_apart, distances >= k)
        for places, partners, table in ((own, twin, fits), (twin, own, fits.T)):
            literals = list(partners.values())
            for is_used, row in zip(places.values(), table, strict=True):
                if not row.all():
                    model.add_bool_or([excuse, ~is_used, *(literals[index] for index in row.nonzero()[0])])
    return sum((2 * k - 1) * is_apart for k, is_apart in enumerate(rungs, 1))
