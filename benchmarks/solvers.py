"""The table of what SAT and ILP settle by themselves."""

from benchmarks.instances import half_given, name_of
from benchmarks.measure import Rows, measure

CUTOFF = 5


def alone() -> Rows:
    """SAT and ILP by themselves, with up to 5 s. One random seed."""
    objectives = ("min-r", "max-r")
    halves = [half_given(half, goal) for half in ("six pairs", "one set") for goal in objectives]
    runs = [
        *((name_of(keys), "sat", keys) for keys in halves),
        *((name_of(keys), "ilp", keys) for keys in halves),
    ]
    yield ["Instance", "Engine", "Value", "Status", "Bound", "Time"]
    for name, engine, keys in runs:
        run = measure(engine, keys, CUTOFF, seeds=1)
        result = run.trials[0].result
        bound = result["evidence"]["lower" if keys["objective"].startswith("min") else "upper"]
        yield [name, engine, result["value"], result["status"], bound["kind"] if bound else "none", run]
