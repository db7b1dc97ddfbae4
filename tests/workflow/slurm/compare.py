"""Compare the results of a local run and of a run through Slurm."""

import json
import sys
from pathlib import Path

FIELDS = ("status", "value", "lower", "upper", "count", "count_distinct", "cover", "census")


def conclusions(results):
    found = {}
    for path in sorted(Path(results).glob("*/result.json")):
        result = json.loads(path.read_text())
        kinds = [evidence["kind"] for evidence in result["evidence"].values() if evidence]
        summary = {field: result.get(field) for field in FIELDS}
        found[result["name"]] = summary | {"evidence": kinds, "parts": len(result["parts"])}
    return found


local, through_slurm, completed_jobs = conclusions(sys.argv[1]), conclusions(sys.argv[2]), int(sys.argv[3])
assert local == through_slurm, (local, through_slurm)
assert {result["status"] for result in local.values()} == {"optimal"}, local
assert completed_jobs == sum(result["parts"] for result in local.values()), completed_jobs
print(f"{completed_jobs} Slurm jobs settled {' and '.join(local)} exactly as the local run did.")
