"""The table of what SAT and ILP settle by themselves when they have the time."""

from benchmarks.instances import SMALL_BOARDS, crosses, half_given, name_of, packing
from benchmarks.measure import measure
from benchmarks.races import Rows

CUTOFF = 300


def alone() -> Rows:
    """SAT and ILP by themselves, with up to 300 s. One random seed."""
    objectives = ("min-r", "max-r")
    small = [packing(board, goal, pieces=pieces) for board, pieces in SMALL_BOARDS for goal in objectives]
    halves = [half_given(half, goal) for half in ("six pairs", "one set") for goal in objectives]
    runs = [
        ("tetrad, max-crosses", "sat", crosses("XX/XX", "max-crosses")),
        ("tetrad, max-crosses, target 23", "ilp", crosses("XX/XX", "max-crosses", target=23)),
        *((name_of(keys), "sat", keys) for keys in small + halves),
        *((name_of(keys), "ilp", keys) for keys in small[:2] + halves),
    ]
    yield ["Instance", "Engine", "Value", "Status", "Bound", "Time"]
    for name, engine, keys in runs:
        run = measure(engine, keys, CUTOFF, seeds=1)
        result = run.trials[0].result
        bound = result["evidence"]["lower" if keys["objective"].startswith("min") else "upper"]
        yield [name, engine, result["value"], result["status"], bound["kind"] if bound else "none", run]
