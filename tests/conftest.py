import signal

import pytest
from hypothesis import HealthCheck, settings

from gridproof.pipeline.loop.ledger import Ledger

# The same examples on every run, and no verdict that depends on the machine's speed.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and so would the commands that the tests start and interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A folder's tests go to one worker. Spread out, they would make all the workers wait for one kernel."""
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(item.path.parent.name))


@pytest.fixture
def time_runs_out_during_work(monkeypatch):
    """End the run's time once an engine is at work, however slowly it started. The list is empty until then.

    An engine asks for a snapshot before it builds its model, and again after each spell of solving.
    """
    snapshots, ended, snapshot = [], [], Ledger.snapshot

    def counted(ledger):
        snapshots.append(ledger.clock.elapsed)
        if len(snapshots) == 3:
            ledger.clock.limit = ledger.clock.elapsed
            ended.append(True)
        return snapshot(ledger)

    monkeypatch.setattr(Ledger, "snapshot", counted)
    return ended
