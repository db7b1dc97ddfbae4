"""A packing puzzle as the tables that the sieve reads."""

from collections.abc import Iterable

import numpy as np

from gridproof.encodings.grid import Cell, Shape
from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing.objectives import R
from gridproof.pipeline.engines.packing_search import tuning
from gridproof.pipeline.engines.packing_search.bitboards import Array
from gridproof.pipeline.engines.packing_search.burden import (
    QUARTERS,
    burden_order,
    can_order_by_burden,
    slim_letters,
    total_burden,
)
from gridproof.pipeline.engines.packing_search.kernels.sieve_structs import (
    BYTES,
    FEWEST_CELLS,
    GAP,
    GAP_LETTER,
    MOST_CELLS,
    NO_SPOT,
    PATCH_X,
    PATCH_Y,
    REACH,
    SHAPES,
    SIDE,
    TABLES,
    WINDOW,
    Tables,
)
from gridproof.pipeline.engines.packing_search.kernels.structs import Structs, allocate
from gridproof.pipeline.engines.packing_search.problem import Problem
from gridproof.pipeline.engines.packing_search.scan_orders import scan
from gridproof.pipeline.engines.packing_search.strategies import is_roomy, wants_large_r

SIEVE_ORDER = "priced"  # it suits the sieve with or without prices
GAP_SHAPE = frozenset({(0, 0)})


def can_sift(problem: Problem) -> bool:
    bitboards, pieces = problem.bitboards, problem.puzzle.shapes.values()
    return (
        can_order_by_burden(problem)
        and not problem.puzzle.distances
        and bitboards.size == (SIDE, SIDE)
        and len(bitboards.shapes) <= GAP
        and len(pieces) <= GAP_LETTER
        and all(
            FEWEST_CELLS <= len(piece) <= MOST_CELLS and len(SQUARE.regions(piece)) == 1 for piece in pieces
        )
    )


def suits_sieve(problem: Problem) -> bool:
    """Whether it can meet the same images as the plain walker, and about as quickly or more so."""
    puzzle, rules = problem.puzzle, problem.rules
    keeps_twins_near = rules["limits_distance"] or puzzle.criterion.minimises(R)
    prunes_otherwise = keeps_twins_near or wants_large_r(puzzle) or rules["counts_inner_vertices"]
    return bool(rules["burden_order"] and can_sift(problem) and not prunes_otherwise and not is_roomy(puzzle))


def sieve_tables(problem: Problem) -> Structs:
    """With the same burdens as the walk has, so that the two meet the same layouts."""
    all_tables, bitboards = allocate(TABLES), problem.bitboards
    tables, points = all_tables[0], bitboards.rows(SQUARE.corners(bitboards.board))
    tables["empty_board"] = [*problem.position_of(())["boards"][0], points, points, points]
    _fill_scan(problem, tables)
    _fill_shapes(problem, tables)
    _fill_zones(problem, tables)
    tables["vertex_burdens"] = by_bytes(tuning.VERTEX_CHARGE * quarters_of(bitboards.width, bitboards.height))
    cells, is_slim = packed(quarters_of(bitboards.width - 1, bitboards.height - 1)), slim_letters(problem)
    for number, (letter, shape) in enumerate(bitboards.shapes):
        burdens = tuning.SLIM_CELL_CHARGE * is_slim[letter] * summed_over(shape, cells)
        tables["place_burdens"][number::SHAPES] = burdens.ravel()
    tables["total_burden"], tables["burden_order"] = total_burden(problem), burden_order(problem)
    tables["vertex_burden"] = QUARTERS * tuning.VERTEX_CHARGE
    return all_tables


def quarters_of(last_x: int, last_y: int) -> Array:
    """By y, x and quadrant: how many quarters of a spot belong there, if the spots end at these."""
    across, down = (1 - np.sign(2 * np.arange(SIDE) - last)[:, None] * (1, -1) for last in (last_x, last_y))
    return np.asarray(np.einsum("yv,xh->yxvh", down, across).reshape(SIDE, SIDE, QUARTERS))


def packed(burdens: Array) -> Array:
    """Four burdens, along the last axis, as one number."""
    return np.asarray((burdens.astype(np.int64) << 16 * np.arange(QUARTERS)).sum(axis=-1))


def by_bytes(burdens: Array) -> Array:
    """From the burdens of each spot to those of each value of each byte of a board."""
    bits = np.arange(256) >> np.arange(8)[:, None] & 1
    return np.pad(packed(burdens).reshape(BYTES, 8) @ bits, ((0, 1), (0, 0))).T


def summed_over(spots: Shape, grid: Array) -> Array:
    """For each anchor, the sum of the grid under these spots. Those beyond its edge wrap round."""
    return np.asarray(np.sum([np.roll(grid, (-y, -x), (0, 1)) for x, y in spots], axis=0))


def _fill_scan(problem: Problem, tables: Tables) -> None:
    cells = problem.bitboards.inward(scan(problem.puzzle.board, SIEVE_ORDER))
    tables["spot_at"] = NO_SPOT
    for rank, (x, y) in enumerate(cells):
        tables["spot_at"][rank] = spot = y * SIDE + x
        tables["ranks"][spot % 8, spot // 8] = rank
        tables["soon_after"][rank] = problem.bitboards.rows(cells[rank : rank + tuning.TIPS_AHEAD])


def _fill_shapes(problem: Problem, tables: Tables) -> None:
    bitboards, count = problem.bitboards, len(problem.bitboards.shapes)
    patterns = np.arange(1 << WINDOW)
    for number, (letter, shape) in enumerate(bitboards.shapes):
        surround = {(x + dx, y + dy) for x, y in shape for dx in (-1, 0, 1) for dy in (-1, 0, 1)} - shape
        _draw(problem, tables, number, shape, frozenset(surround))
        for index, (x, y) in enumerate(sorted(shape)):
            tables["offsets"][index, number] = y * SIDE + x
            tables["spared"][index * SHAPES + number] = ~_patch(surround, x, y), ~_patch(shape, x, y)
            needed = bitboards.rows((a - x + REACH, b - y + REACH) for a, b in shape)[:WINDOW, None]
            tables["fits"][:, :, index] |= (patterns & needed == needed) << number
        turned = sum(1 << other for other, (owner, _) in enumerate(bitboards.shapes) if owner == letter)
        tables["leaves"][number] = ~turned, ~turned | 1 << number if problem.puzzle.same_orientation else -1
    for name in ("letter_of", "variant_of"):
        tables[name][:count] = problem.rules[name][:count]
    _draw(problem, tables, GAP, GAP_SHAPE, GAP_SHAPE)
    tables["spared"][GAP] = ~_patch(GAP_SHAPE, 0, 0)
    tables["letter_of"][GAP], tables["leaves"][GAP] = GAP_LETTER, -1


def _draw(problem: Problem, tables: Tables, number: int, shape: Shape, surround: Shape) -> None:
    rows = problem.bitboards.rows
    tables["pictures"][number, SIDE:] = rows(shape)
    tables["surrounds"][number, SIDE - 1 : -1] = rows((x + 1, y + 1) for x, y in surround)


def _fill_zones(problem: Problem, tables: Tables) -> None:
    bitboards, points = problem.bitboards, SQUARE.corners(problem.bitboards.board)
    quarters = quarters_of(bitboards.width, bitboards.height)
    quarters[:, :, 0] += quarters[:, :, 1]
    for x, y in bitboards.board:
        zone = 0 if 2 * y < bitboards.height else 2 if 2 * x < bitboards.width - 1 else 3
        near = [(a, b) for a, b in points if a > x - PATCH_X and b > y - PATCH_Y]
        tables["zones"][y * SIDE + x] = zone
        tables["zone_vertices"][y * SIDE + x] = [
            _patch(((a, b) for a, b in near if quarters[b, a, zone] >= least), x, y)
            for least in (QUARTERS // 2, QUARTERS)
        ]


def _patch(spots: Iterable[Cell], x: int, y: int) -> np.int64:
    """Those that lie in the patch round (x, y)."""
    moved = ((a - x + PATCH_X, b - y + PATCH_Y) for a, b in spots)
    return np.uint64(sum(1 << 8 * b + a for a, b in moved if 0 <= a < 8 and 0 <= b < 8)).view(np.int64)
