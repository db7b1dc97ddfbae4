"""Dividing a walk among the jobs of a split run.

Every way to a layout passes a chosen cell, the *cut*, once. The position just past it belongs to the part that
its hash names, so equal positions fall to one part and still merge there.
"""

from collections import defaultdict

import numpy as np

from gridproof.pipeline.engines.contract import Part
from gridproof.pipeline.engines.cover_search.beam import batches_of_children
from gridproof.pipeline.engines.cover_search.kernels.structs import CELL, Words
from gridproof.pipeline.engines.cover_search.problem import Problem

POSITIONS_PER_PART, MOST_WORDS = 200, 2**21


def divide(problem: Problem, part: Part) -> str:
    """Keep the problem to one part. Returns a digest of the division, which is the same in every part."""
    problem.facts["cut"], problem.facts["parts"] = _cut(problem, part.total), part.total
    division = problem.fingerprint()
    problem.facts["part"] = part.number
    return division


def _cut(problem: Problem, parts: int) -> int:
    """The first cell past which enough positions lie, or else the one past which the most do."""
    enough = min(POSITIONS_PER_PART * parts, MOST_WORDS // (problem.value * problem.position_cost))
    waiting: dict[int, list[Words]] = defaultdict(list)
    for row in problem.start():
        waiting[int(row[CELL])].append(row[None])
    most, cut = 0, problem.scan.end
    while waiting and (cell := min(waiting)) < problem.scan.end and most < enough:
        rows = np.concatenate(waiting.pop(cell))
        for _, children, _ in batches_of_children(problem, rows):
            for later in np.unique(children[:, CELL]).tolist():
                waiting[later].append(children[children[:, CELL] == later])
            if (count := sum(len(rows) for groups in waiting.values() for rows in groups)) >= enough:
                break
        if count > most:
            most, cut = count, cell + 1
    return cut
