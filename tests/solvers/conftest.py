import pytest

from gridproof.pipeline.engines.clock import Clock
from gridproof.pipeline.engines.contract import Part, Run
from gridproof.pipeline.engines.table import load_engine
from gridproof.pipeline.instance import Instance, Settings
from gridproof.pipeline.loop.result import result_of
from gridproof.pipeline.loop.shared_ledger import SharedLedger


@pytest.fixture(scope="session")
def solve(tmp_path_factory):
    """Runs one engine in this process, and gives the instance, its result and the result's folder."""

    def solve(puzzle, engine, *, folder=None, part=(0, 1), **settings):
        instance = Instance("test", puzzle, Settings(engine=engine, time_limit=600, **settings))
        folder, clock = folder or tmp_path_factory.mktemp("run"), Clock(600)
        ledger = SharedLedger(instance, clock)
        run = Run(puzzle, instance.settings, ledger, clock, folder, Part(*part))
        for _ in load_engine(engine, puzzle).steps(run):
            pass
        return instance, result_of(ledger), folder

    return solve
