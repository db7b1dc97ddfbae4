"""Keep one of the positions that have the same completions, where the question is only whether one exists.

The one kept has the lightest first quadrants. Some layout is the lightest of all, so the walk meets it;
putting a lighter or equal beginning in the place of its own gives another that is the lightest of all.
"""

import numpy as np

from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.packing_search.kernels.structs import UNPLACED, Structs
from gridproof.pipeline.engines.packing_search.problem import Problem

ODD_FACTOR = np.uint64(0x9E3779B97F4A7C15)


def may_merge(run: Run, problem: Problem) -> bool:
    """A twin's place is part of the future wherever a rule speaks of twins."""
    rules, settings = problem.rules, run.settings
    asks_for_one = problem.puzzle.criterion.takes_any_answer and settings.keep == 1
    is_alone = run.part.total == 1 and settings.search_mode == "exhaustive"
    ignores_twins = not rules["has_twin_rules"] and not rules["r_low"]
    return bool(asks_for_one and is_alone and ignores_twins and rules["burden_order"])


def merged(positions: Structs) -> Structs:
    """Hashes only bring equal futures side by side. They are then compared in full."""
    cells = np.ascontiguousarray(positions["boards"][:, :2]).view(np.uint64)
    placed = positions["placed"] != UNPLACED
    pieces = (placed << np.arange(placed.shape[2])).sum(axis=2, keepdims=True).astype(np.uint64)
    futures = np.concatenate([cells, pieces], axis=2)
    hashes = np.zeros(futures.shape[:2], np.uint64)
    for word in range(futures.shape[2]):
        hashes ^= futures[:, :, word]
        for _ in range(2):  # mixed well, since the two sets' hashes are then simply added
            hashes = (hashes ^ hashes >> np.uint64(31)) * ODD_FACTOR
        hashes ^= hashes >> np.uint64(31)
    is_swapped = hashes[:, 0] > hashes[:, 1]
    futures[is_swapped] = futures[is_swapped, ::-1]
    order = np.lexsort((positions["key"], hashes.sum(axis=1)))
    futures = futures[order]
    is_first = np.ones(len(order), bool)
    is_first[1:] = (futures[1:] != futures[:-1]).any(axis=(1, 2))
    return positions.take(order[is_first])
