"""One pass of the beam at a fixed width, with nothing else running."""

import time
from typing import Any

from gridproof.encodings.packing import Packing
from gridproof.pipeline.engines.packing_search.beam import Beam, Plan
from gridproof.pipeline.engines.packing_search.crew import Crew
from gridproof.pipeline.engines.packing_search.meter import Meter
from gridproof.pipeline.engines.packing_search.problem import Problem
from gridproof.pipeline.engines.packing_search.weights import Weights, shipped_network
from gridproof.pipeline.instance import Instance


def sweep(instance: Instance) -> dict[str, Any]:
    puzzle, settings = instance.puzzle, instance.settings
    assert isinstance(puzzle, Packing) and settings.beam_width and settings.threads
    problem, meter = Problem(puzzle, settings.scan_order), Meter()
    weights = Weights(problem, shipped_network(problem))
    beam = Beam(problem, Crew(settings.threads), meter, settings.random_seed)
    beam.load_kernel(weights)
    started = time.perf_counter()
    for _ in beam.sweep(weights, Plan(settings.beam_width)):
        pass
    return {
        "stopped_by": "settled",
        "positions": meter.positions,
        "pass_seconds": time.perf_counter() - started,
    }
