import pytest

from gridproof.encodings.crosses.rules import Crosses
from gridproof.encodings.grid import cells_of
from gridproof.pipeline.engines.contract import Part
from gridproof.pipeline.instance import Instance, Settings
from gridproof.pipeline.loop.runner import Options, solve


@pytest.fixture(scope="session")
def search():
    """Runs the search on a puzzle, or on a seed with an objective, and gives the result."""

    def run(seed, objective=None, symmetry="none", part=(0, 1), **settings):
        if not isinstance(seed, Crosses):
            seed = Crosses(objective, cells_of(seed) if isinstance(seed, str) else seed, symmetry)
        settings = {"engine": "search", "threads": 1, "time_limit": 600} | settings
        result = solve(Instance("test", seed, Settings(**settings)), Options(part=Part(*part)))
        assert "error" not in result, result["error"]
        return result

    return run
