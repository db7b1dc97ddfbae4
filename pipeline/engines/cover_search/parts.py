"""Dividing a walk among the jobs of a split run.

Every way to a layout passes a chosen cell, the *cut*, once. The position just past it belongs to the part
that its hash names, so equal positions fall to one part and still merge there.
"""

from gridproof.pipeline.engines.contract import Part
from gridproof.pipeline.engines.cover_search import tuning
from gridproof.pipeline.engines.cover_search.kernels.layers import HASH
from gridproof.pipeline.engines.cover_search.kernels.structs import CELL
from gridproof.pipeline.engines.cover_search.layers import Crowd, Frontier, batches_of_children
from gridproof.pipeline.engines.cover_search.problem import Problem

MOST_WORDS = 2**21


def divide(problem: Problem, part: Part) -> str:
    """Keep the problem to one part. Returns a digest of the division, which is the same in every part."""
    problem.facts["cut"], problem.facts["parts"] = _cut(problem, part.total), part.total
    division = problem.fingerprint()
    problem.facts["part"] = part.number
    return division


def _cut(problem: Problem, parts: int) -> int:
    """The first cell past which enough positions lie, or else the one past which the most do."""
    enough = min(tuning.POSITIONS_PER_PART * parts, MOST_WORDS // (problem.value * problem.position_cost))
    frontier = Frontier(problem, enough, lambda crowd: crowd)
    most, cut = 0, problem.scan.end
    for crowd in frontier.in_scan_order():
        for _, children, features in batches_of_children(problem, crowd.rows):
            frontier.add(Crowd.of(children, features[:, HASH]))
            if len(frontier) >= enough:
                return int(crowd.rows[0, CELL]) + 1
        if len(frontier) > most:
            most, cut = len(frontier), int(crowd.rows[0, CELL]) + 1
    return cut
