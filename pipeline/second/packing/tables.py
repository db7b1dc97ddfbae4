"""Turns the matrix, the budgets and the rules on twins into the arrays that the compiled walk works on."""

import numpy as np

from gridproof.pipeline.second.packing.budgets import Budget
from gridproof.pipeline.second.packing.kernels.state import (
    BUDGETS,
    R_EXCESS,
    R_SHORTFALL,
    Array,
    Path,
    Tables,
)
from gridproof.pipeline.second.packing.matrix import Matrix
from gridproof.pipeline.second.packing.twins import pairings

NO_LIMIT = 2**30
LATENESS_WEIGHT = 0.33
CELL, SPOT, PIECE = (1.0, 2), (1.65, 8), (2.5, 0)  # the weight and handicap of each kind of item, by sampling


def as_words(members: Array) -> Array:
    """Rows of booleans as rows of 64-bit words."""
    padded = np.pad(members, [(0, 0), (0, 64 - members.shape[1] % 64)])
    return np.ascontiguousarray(np.packbits(padded, axis=1, bitorder="little")).view("<u8")


def as_members(words: Array) -> Array:
    """The numbers of the set bits in one row of words."""
    return np.flatnonzero(np.unpackbits(words.view(np.uint8), bitorder="little"))


def build_tables(matrix: Matrix, budgets: list[Budget]) -> Tables:
    moves, items = matrix.covers.shape
    covers = np.concatenate([matrix.covers, np.eye(items, dtype=bool)])
    moves_of = as_words(matrix.covers.T)
    agrees = np.array([~np.bitwise_or.reduce(moves_of[row]) for row in covers])
    cost = np.zeros((len(covers), BUDGETS), np.int32)
    cost[:, R_SHORTFALL + 1 :][:, : len(budgets)] = np.transpose([budget.cost for budget in budgets])

    start, word, bits = _entries(moves_of)
    most_places = np.bincount(matrix.piece, minlength=1).max() if matrix.rules.ties_twins else 0
    kinds = [CELL if is_cell else SPOT for is_cell in matrix.is_cell] + [PIECE] * len(matrix.rules.marks)
    lateness = [LATENESS_WEIGHT * matrix.lateness(spot.point) for spot in matrix.spots]
    tables = Tables(
        moves=moves,
        first_piece=len(matrix.spots),
        agrees=agrees,
        covers=as_words(covers),
        threatens=np.empty(0),
        cost=cost,
        piece=matrix.piece,
        twin=np.full(len(covers), len(matrix.rules.marks)),
        rank=np.zeros(moves, int),
        distance=np.zeros((moves, most_places), np.int16),
        farthest=max(0, matrix.rules.width + matrix.rules.height - 3),
        last_charged=np.where(cost > 0, covers.argmax(axis=1)[:, None], 0).max(axis=0),
        start=start,
        word=word,
        bits=bits,
        lateness=np.pad(lateness, (0, len(matrix.rules.marks))),
        weight=np.array([weight for weight, _ in kinds]),
        handicap=np.array([handicap for _, handicap in kinds]),
    )
    if matrix.rules.ties_twins:
        _tie_twins(tables, matrix)
    return tables._replace(threatens=_threats(agrees, moves_of, matrix))


def _entries(moves_of: Array) -> tuple[Array, Array, Array]:
    """Each item's words that hold a move, the fullest first. Every item needs one, to be its witness."""
    is_listed = moves_of != 0
    is_listed[:, 0] |= ~is_listed.any(axis=1)
    item, word = np.nonzero(is_listed)
    bits = moves_of[item, word]
    order = np.lexsort((-np.bitwise_count(bits).astype(int), item))
    start = np.searchsorted(item, np.arange(len(moves_of) + 1))
    return start.astype(np.uint64), word[order].astype(np.uint32), bits[order]


def _tie_twins(tables: Tables, matrix: Matrix) -> None:
    for moves, twin_moves, distance, is_allowed in pairings(matrix):
        if matrix.rules.is_central:
            squares = distance[:, 0] ** 2
            tables.cost[moves, R_EXCESS] = np.where(is_allowed[:, 0], squares, NO_LIMIT + 1)
            tables.cost[moves, R_SHORTFALL] = tables.farthest**2 - squares
        elif len(twin_moves):
            agrees = np.ones((len(moves), tables.moves), bool)
            agrees[:, twin_moves] = is_allowed
            tables.agrees[moves] &= as_words(agrees)
            tables.twin[moves] = matrix.piece[twin_moves[0]]
            tables.rank[moves] = np.arange(len(moves))
            tables.distance[moves, : len(twin_moves)] = distance


def _threats(agrees: Array, moves_of: Array, matrix: Matrix) -> Array:
    """The items that lose half of their moves to each option. They are only looked at first."""
    agrees_by_word, threats = agrees.T.copy(), []
    for moves in moves_of:
        words = np.flatnonzero(moves)
        kept = np.bitwise_count(agrees_by_word[words] & moves[words, None]).sum(axis=0)
        threats.append(2 * kept <= np.bitwise_count(moves).sum())
    is_free_to_lose = np.pad(matrix.is_cell, (0, len(matrix.rules.marks))) & ~matrix.is_cell.all()
    return as_words(np.transpose(threats) & ~is_free_to_lose)


def empty_path(tables: Tables, matrix: Matrix, budgets: list[Budget]) -> Path:
    rules, items = matrix.rules, len(tables.lateness)
    depths = items + 1  # every option closes an item
    most_pending = int(matrix.covers.sum()) + depths  # a path branches on no item twice
    path = Path(
        chosen=np.zeros(depths, int),
        live=np.zeros((depths, tables.agrees.shape[1]), np.uint64),
        open=np.zeros((depths, tables.covers.shape[1]), np.uint64),
        left=np.zeros((depths, BUDGETS), np.int32),
        place_of=np.full((depths, len(rules.marks) + 1), -1, np.int32),
        witness=tables.start[:-1].copy(),
        pending=np.zeros((most_pending, 2), int),
        seen_open=np.zeros((0, tables.covers.shape[1]), np.uint64),
        seen_left=np.zeros((0, BUDGETS), np.int32),
    )
    path.live[0] = as_words(np.ones((1, tables.moves), bool))
    path.open[0] = as_words(np.ones((1, items), bool))
    most_r = NO_LIMIT if rules.most_r is None else rules.most_r
    most_shortfall = len(rules.shapes) * tables.farthest**2 - rules.least_r
    limits = [most_r, most_shortfall, *(budget.limit for budget in budgets)]
    path.left[0, : len(limits)] = [min(max(limit, -1), NO_LIMIT) for limit in limits]
    return path
