"""records/runs/: the results of runs that are too long to repeat for every build of the site."""

import datetime
from pathlib import Path
from typing import Any, NamedTuple

from gridproof.pipeline.audit.claims import CERTIFIED, Claims, form_errors
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import Instance, digest
from gridproof.pipeline.results.fields import Result, answer_in, as_discarded
from gridproof.pipeline.storage import read_json_object, write_json
from gridproof.pipeline.verify import check

FOLDER = "runs"
FORMAT = 1


class KeptRun(NamedTuple):
    date: str
    result: Result


def keep_run(records: Path, instance: Instance, result: Result, folder: Path) -> Path:
    """Certificates are checked from `folder` one last time and left behind, since they can be large."""
    if errors := list(form_errors(instance, result)) or _claim_errors(instance, result, folder):
        raise InputError(f"{folder}: the result is not kept: {errors[0]}")
    result = result | {"evidence": {side: _without_files(one) for side, one in result["evidence"].items()}}
    path = _path(records, instance)
    path.parent.mkdir(parents=True, exist_ok=True)
    today = datetime.date.today().isoformat()
    write_json(path, {"format": FORMAT, "date": today, "result_hash": digest(result), "result": result})
    return path


def load_run(records: Path, instance: Instance) -> KeptRun | None:
    """None unless a run is kept for the instance as it now stands, its settings included."""
    path = _path(records, instance)
    if not path.exists():
        return None
    kept = read_json_object(path) or {}
    if fault := _fault(kept):
        raise InputError(f"{path}: {fault}\nRestore this file, or remove it.")
    is_current = kept["result"].get("instance_hash") == instance.hash
    return KeptRun(str(kept.get("date")), kept["result"]) if is_current else None


def _fault(kept: dict[str, Any]) -> str | None:
    if kept.get("format") != FORMAT or not isinstance(kept.get("result"), dict):
        return f"not a kept run of format {FORMAT}"
    if kept.get("result_hash") != digest(kept["result"]):
        return "the result has been changed since it was kept"
    return None


def _claim_errors(instance: Instance, result: Result, folder: Path) -> list[str]:
    answer = answer_in(result)
    if result["status"] == "unknown" and not answer:  # it claims nothing but the work done
        return []
    _, value, errors = check(instance.puzzle.describe(), answer) if answer else (True, None, [])
    return errors or Claims(instance, result, answer or None, value).errors(folder)


def _without_files(evidence: dict[str, Any] | None) -> dict[str, Any] | None:
    if evidence and evidence["kind"] in CERTIFIED:
        return as_discarded(evidence)
    return evidence and {key: value for key, value in evidence.items() if key != "details"}


def _path(records: Path, instance: Instance) -> Path:
    return records / FOLDER / f"{instance.name}.json"
