from gridproof import build_instance
from gridproof.pipeline.workflow.resources import minutes, thread_count

PAIR = {"puzzle": "crosses", "objective": "count", "seed": "XX"}


def test_a_cluster_is_asked_for_the_instances_own_threads():
    assert thread_count(build_instance(PAIR | {"threads": 32}), is_on_cluster=True) == 32
    assert thread_count(build_instance(PAIR), is_on_cluster=True) == 8


def test_a_search_that_ignores_the_clock_gets_time_for_its_positions():
    assert minutes(build_instance(PAIR)) == 6
    assert minutes(build_instance(PAIR | {"engine": "search", "max_positions": 600_000_000})) == 105
