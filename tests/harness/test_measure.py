import math

import pytest

from benchmarks import measure as harness
from benchmarks.instances import packing
from benchmarks.measure import Measurement, Trial, agreed, measure, ratio


def trial(seconds, stopped_by="settled", value=None):
    return Trial(seconds, 100, {"stopped_by": stopped_by, "value": value})


def test_a_trial_runs_the_real_solver():
    runs = measure("search", packing("6x6", "max-r", pieces=list("LPU")), cutoff=200, seeds=1)
    assert agreed("value", runs) == 42
    assert runs.megabytes > 10


def test_a_trial_that_was_cut_off_is_never_a_time():
    cut_off = [trial(10, "time_limit")] * 2
    assert Measurement(10, [*cut_off, trial(1), trial(2), trial(3)]).seconds == 3
    assert str(Measurement(10, [*cut_off, trial(1)])) == "> 10 s, 100 MB"


def test_only_quick_trials_are_repeated(monkeypatch):
    monkeypatch.setattr(harness, "run_trial", lambda contender, keys: trial(10, "time_limit"))
    runs = measure("sat", {}, cutoff=10)
    assert (len(runs.trials), runs.seconds) == (1, math.inf)
    monkeypatch.setattr(harness, "run_trial", lambda contender, keys: trial(1))
    assert len(measure("sat", {}, cutoff=10).trials) == 3


def test_a_peer_that_was_cut_off_gives_only_a_least_ratio():
    ours = Measurement(60, [trial(2)])
    assert ratio(Measurement(10, [trial(5)]), ours) == "2.5×"
    assert ratio(Measurement(10, [trial(11, "time_limit")]), ours) == "> 5.0×"


def test_contenders_must_agree_only_where_they_finished():
    ours = Measurement(10, [trial(1, value=4), trial(10, "time_limit", value=9)])
    assert agreed("value", ours) == 4
    with pytest.raises(RuntimeError, match="disagree"):
        agreed("value", ours, Measurement(10, [trial(1, value=5)]))
