"""Running the packing search in tests."""

import gridproof
from gridproof.pipeline.instance import Instance, Settings


def packing(**keys):
    return gridproof.build_instance(puzzle="packing", **keys).puzzle


def search(puzzle, **settings):
    """With a limit on positions and none on time, so that a busy machine changes nothing."""
    defaults = {"engine": "search", "threads": 1, "max_positions": 10**9}
    return gridproof.solve(Instance("test", puzzle, Settings(**defaults | settings)))
