"""The baseline: a plain memoised counter, compiled. It breaks no symmetry and prunes nothing.

It fills the first open cell along the short side, and keeps each position's count in a fixed table that
overwrites on a clash. It takes one set with `contact: any`, of single pieces or of `copies: any`. Its counts
wrap at 2**63.
"""

from typing import Any

import numpy as np
from numba import njit

from gridproof.encodings.packing import Packing
from gridproof.pipeline.instance import Instance

SLOT_BITS = 24
MIXER = 0x2545F4914F6CDD1D


def count(instance: Instance) -> dict[str, Any]:
    puzzle = instance.puzzle
    assert isinstance(puzzle, Packing)
    order = sorted(puzzle.board, key=lambda cell: cell if puzzle.width > puzzle.height else cell[::-1])
    number = {cell: index for index, cell in enumerate(order)}
    singles = [name for name in puzzle.shapes if puzzle.stock[name, 0].most == 1]
    moves = [] if puzzle.cover else [(index, 1, 0, 1) for index in range(len(order))]
    for name in puzzle.shapes:
        for cells in puzzle.places(name):
            first = min(map(number.__getitem__, cells))
            mask = sum(1 << number[cell] - first for cell in cells)
            moves.append((first, mask, 1 << singles.index(name) if name in singles else 0, 0))
    table = np.array(sorted(moves), np.int64)
    firsts = np.searchsorted(table[:, 0], np.arange(len(order) + 1))
    spare = len(order) - sum(len(puzzle.shapes[name]) for name in singles)
    slots = np.zeros((2**SLOT_BITS, 4), np.int64)
    return {"stopped_by": "settled", "count": int(_completions(table, firsts, slots, 0, 0, 0, spare))}


@njit(cache=True)  # type: ignore[untyped-decorator]
def _completions(moves: Any, firsts: Any, slots: Any, cell: int, covered: int, used: int, spare: int) -> int:
    """A move is its first cell, its cells from there, its piece's bit, and whether it leaves a cell empty."""
    while covered & 1:
        cell, covered = cell + 1, covered >> 1
    if cell == len(firsts) - 1:
        return 1
    slot = ((covered * MIXER + used) * MIXER + cell) * MIXER >> (64 - SLOT_BITS) & (2**SLOT_BITS - 1)
    if slots[slot, 0] == cell + 1 and slots[slot, 1] == covered and slots[slot, 2] == used:
        return int(slots[slot, 3])
    total = 0
    for move in range(firsts[cell], firsts[cell + 1]):
        mask, piece, empties = moves[move, 1], moves[move, 2], moves[move, 3]
        if not (mask & covered or piece & used or empties > spare):
            total += _completions(moves, firsts, slots, cell, covered | mask, used | piece, spare - empties)
    slots[slot, 0], slots[slot, 1], slots[slot, 2], slots[slot, 3] = cell + 1, covered, used, total
    return total
