"""One pass of the beam at a fixed width, with nothing else running."""

import time
from typing import Any

from gridproof.encodings.packing import Packing
from gridproof.pipeline.engines.packing_search.beam import Beam, Plan
from gridproof.pipeline.engines.packing_search.counter import PositionCounter
from gridproof.pipeline.engines.packing_search.problem import Problem
from gridproof.pipeline.engines.packing_search.weights import Weights, shipped_network
from gridproof.pipeline.engines.threads import ThreadPool
from gridproof.pipeline.instance import Instance


def sweep(instance: Instance) -> dict[str, Any]:
    puzzle, settings = instance.puzzle, instance.settings
    assert isinstance(puzzle, Packing) and settings.beam_width and settings.threads
    problem, counter = Problem(puzzle, settings.scan_order), PositionCounter()
    weights = Weights(problem, shipped_network(problem))
    beam = Beam(problem, ThreadPool(settings.threads), counter, settings.random_seed)
    beam.load_kernel(weights)
    started = time.perf_counter()
    for _ in beam.sweep(weights, Plan(settings.beam_width)):
        pass
    return {
        "stopped_by": "settled",
        "positions": counter.positions,
        "pass_seconds": time.perf_counter() - started,
    }
