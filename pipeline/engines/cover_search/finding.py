"""The heuristic side of a run: passes of the beam, each wider than the last and with another taste."""

from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from gridproof.pipeline.engines.cover_search.beam import Pass, Taste
from gridproof.pipeline.engines.cover_search.context import Context
from gridproof.pipeline.engines.cover_search.problem import Problem

FIRST_WIDTH, WIDENING = 16, 1.5
# A position that waits is in memory several times while the best are chosen, and each cell leaves a trail.
COPIES_OF_A_CROWD, TRAIL_BYTES = 4, 24


def find(context: Context, memory: int) -> Iterator[None]:
    settings, problem = context.run.settings, Problem(context.moves)
    random = np.random.default_rng([settings.random_seed, context.run.part.number])
    widest = _widest(problem, memory)
    for number in islice(count(), settings.max_passes):
        width = min(widest, settings.beam_width or int(FIRST_WIDTH * WIDENING ** min(number, 60)))
        beam = Pass(problem, width, _some_taste(random), random)
        for positions in beam.sweep(context.goal):
            context.add_positions(positions)
            yield
        context.offer(problem, beam.layouts())
        if beam.is_whole:
            return
        yield


def _some_taste(random: np.random.Generator) -> Taste:
    return Taste(
        hardness=random.uniform(0.5, 1.5),
        edges=random.uniform(0.3, 0.7),
        score=random.choice([1.0, 4.0, 16.0]),
        noise=random.uniform(0.1, 0.5),
    )


def _widest(problem: Problem, memory: int) -> int:
    cells_with_crowds = min(problem.scan.end, 64 * problem.layout.window // problem.layout.planes)
    crowds = COPIES_OF_A_CROWD * cells_with_crowds * 8 * (problem.value + 3)
    return max(1, memory // (crowds + TRAIL_BYTES * len(problem.puzzle.board)))
