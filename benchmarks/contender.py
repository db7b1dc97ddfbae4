"""The main program of one trial: a contender's name and an instance in, a result out, both as JSON."""

import json
import sys
from importlib import import_module
from typing import Any

import gridproof

# Each is imported only when it runs, so that no trial pays for another's libraries.
OTHERS = {
    "CP-SAT": ("peers.cp_sat", "solve"),
    "xcover": ("peers.exact_cover", "count_with_xcover"),
    "miniexact": ("peers.exact_cover", "count_with_miniexact"),
    "one pass": ("one_pass", "sweep"),
}


def run(contender: str, keys: dict[str, Any]) -> dict[str, Any]:
    instance = gridproof.build_instance(keys)
    if contender not in OTHERS:
        return gridproof.solve(instance, engine=contender)
    module, function = OTHERS[contender]
    result: dict[str, Any] = getattr(import_module(f"benchmarks.{module}"), function)(instance)
    if "layout" in result:
        verdict = gridproof.verify(instance, result)
        if not verdict.valid:
            sys.exit(f"{contender} gave an illegal layout: {verdict.errors[0]}")
        result["value"] = verdict.value
    return result


if __name__ == "__main__":
    print(json.dumps(run(sys.argv[1], json.loads(sys.argv[2]))))
