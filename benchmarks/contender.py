"""The main program of one trial: a contender's name and an instance in, a result out, both as JSON."""

import gc
import json
import math
import signal
import sys
import time
from importlib import import_module
from typing import Any

import gridproof
from gridproof.pipeline.engines.table import load_engine
from gridproof.pipeline.instance import Instance

# Each is imported only when it runs, so that no trial pays for another's libraries.
OTHERS = {
    "CP-SAT": ("peers.cp_sat", "solve"),
    "one pass": ("one_pass", "sweep"),
    "list": ("probes", "list_to_a_file"),
    "no target": ("probes", "watch_for_the_record"),
}
# These have no time limit of their own, so an alarm ends their process.
COUNTERS = {
    "xcover": ("peers.tilings", "count_with_xcover"),
    "miniexact": ("peers.tilings", "count_with_miniexact"),
    "memo": ("peers.memo", "count"),
}


def run(contender: str, keys: dict[str, Any]) -> dict[str, Any]:
    instance = gridproof.build_instance(keys)
    if contender not in OTHERS | COUNTERS:
        return _solve(instance, contender)
    if contender in COUNTERS:
        signal.alarm(math.ceil(instance.settings.time_limit))
    module, function = (OTHERS | COUNTERS)[contender]
    result: dict[str, Any] = getattr(import_module(f"benchmarks.{module}"), function)(instance)
    if result.get("layout") or result.get("placements"):
        verdict = gridproof.verify(instance, result)
        if not verdict.valid:
            sys.exit(f"{contender} gave an illegal layout: {verdict.errors[0]}")
        result["value"] = verdict.value
    return result


def _solve(instance: Instance, engine: str) -> dict[str, Any]:
    """On one thread the kernels are loaded first, so that the search can be timed without them."""
    solve = gridproof.solve
    if instance.settings.threads == 1 and engine in ("auto", "search"):
        search: Any = load_engine("search", instance.puzzle)
        search.load_kernels(instance.puzzle, instance.settings)
    started = time.perf_counter()
    return solve(instance, engine=engine) | {"searching_seconds": time.perf_counter() - started}


if __name__ == "__main__":
    print(json.dumps(run(sys.argv[1], json.loads(sys.argv[2]))))
    gc.freeze()  # as the command does, to spare the last collection
