import pytest
from commands import posix_only

from benchmarks.__main__ import section
from benchmarks.instances import packing
from benchmarks.measure import Measurement, Trial, agreed, measure, ratio


def trial(seconds, stopped_by="settled", value=None):
    return Trial(seconds, 100, {"stopped_by": stopped_by, "value": value})


@posix_only
def test_a_trial_runs_the_real_solver():
    runs = measure("search", packing("6x6", "max-r", pieces=list("LPU")), cutoff=200, seeds=1)
    assert agreed("value", runs) == 42
    assert runs.megabytes > 10


def test_a_trial_that_was_cut_off_is_never_a_time():
    cut_off = [trial(10, "time_limit")] * 2
    assert Measurement(10, [*cut_off, trial(1), trial(2), trial(3)]).seconds == 3
    assert str(Measurement(10, [*cut_off, trial(1)])) == "> 10 s, 100 MB"


def test_one_row_is_measured_anew_and_the_others_stay_if_this_machine_measured_them():
    measured = []

    def row(label):
        yield label
        measured.append(label)
        yield len(measured)

    def table():
        """Two rows."""
        yield from (["Label", "Figure"], row("first"), row("second"))

    earlier = "\n".join(section(table, [""], ""))
    assert list(section(table, ["sec"], earlier))[-2:] == ["| first | 1 |", "| second | 3 |"]
    assert "| first" not in "".join(section(table, ["sec"], earlier.replace("cores", "other cores")))
    assert measured == ["first", "second", "second", "second"]


def test_a_peer_that_was_cut_off_gives_only_a_least_ratio():
    ours = Measurement(60, [trial(2)])
    assert ratio(Measurement(10, [trial(5)]), ours) == "2.5×"
    assert ratio(Measurement(10, [trial(11, "time_limit")]), ours) == "> 5.0×"


def test_contenders_must_agree_only_where_they_finished():
    ours = Measurement(10, [trial(1, value=4), trial(10, "time_limit", value=9)])
    assert agreed("value", ours) == 4
    with pytest.raises(RuntimeError, match="disagree"):
        agreed("value", ours, Measurement(10, [trial(1, value=5)]))
