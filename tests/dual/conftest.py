from itertools import islice

import pytest

from gridproof.pipeline.engines import dual
from gridproof.pipeline.engines.clock import Clock
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.dual import certificate
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.loop.ledger import Ledger


@pytest.fixture(scope="session")
def prove(tmp_path_factory):
    """Runs the engine for some steps. Gives the ledger, and the last certificate."""

    def run(puzzle, steps):
        instance, folder = Instance("test", puzzle), tmp_path_factory.mktemp("dual")
        ledger = Ledger(instance, Clock(600))
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(certificate, "WORK_PER_CHECK", 0)  # so that the clock decides nothing
            patch.setattr(certificate, "LONGEST_FIRST_WAIT", 0)
            list(islice(dual.steps(Run(puzzle, instance.settings, ledger, ledger.clock, folder)), steps))
        (file,) = folder.iterdir()
        return ledger, file

    return run
