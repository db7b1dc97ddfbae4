"""records/parts/: the settled parts of a split run, so that it can go on from another clone.

The parts are nearly alike, so the file holds once each field that they share, and a list for each other.
"""

from pathlib import Path
from typing import Any

from gridproof.pipeline.audit import audit_result
from gridproof.pipeline.audit.stored import REQUIRED_FIELDS, is_settled, part_field, read_result
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.records.sealed import read_sealed, write_sealed
from gridproof.pipeline.results.evidence import CERTIFIED
from gridproof.pipeline.results.fields import EFFORT, RESULT_FILE, Result, division, part_folder, total_of

FOLDER = "parts"
# The merge reads none of these, or finds the same in another field.
LEFT_OUT = ("layout", "placements", "moves", "earlier", "command", "instance_hash", "part", "kept_on")


def parts_file(records: Path, name: str) -> Path:
    return records / FOLDER / f"{name}.json"


def keep_parts(path: Path, instance: Instance, folder: Path) -> int:
    """Add the parts that are settled in `folder` to those in the file. Returns how many it then holds."""
    stored = {number: _settled_part(instance, folder, number) for number in range(instance.settings.parts)}
    parts = load_parts(path, instance) | {number: part for number, part in stored.items() if part}
    if any(stored.values()):
        rows = [_compact(instance, parts[number]) for number in sorted(parts)]
        write_sealed(path, {"numbers": sorted(parts), **_as_columns(rows)})
    return len(parts)


def load_parts(path: Path, instance: Instance) -> dict[int, Result]:
    """By number. None are taken over once the instance would divide its work differently."""
    if not path.exists():
        return {}
    date, kept = read_sealed(path)
    if kept.get("shared", {}).get("instance") != division(instance.describe()):
        return {}
    return {
        number: _row(kept, index) | {"part": part_field(instance, number), "kept_on": date}
        for index, number in enumerate(kept["numbers"])
    }


def _settled_part(instance: Instance, folder: Path, number: int) -> Result | None:
    folder = folder / part_folder(number)
    part = read_result(instance, folder / RESULT_FILE)
    if part is None or not is_settled(part) or part.get("part") != part_field(instance, number):
        return None
    if division(part["instance"]) != division(instance.describe()):
        return None
    if errors := audit_result(instance, part, folder, proofs="once").errors:
        raise InputError(f"{folder}: the part is not kept: {errors[0]}")
    return part


def _compact(instance: Instance, part: Result) -> Result:
    has_improvements = instance.puzzle.criterion.sense and part["answers"]
    return {field: value for field, value in part.items() if field not in LEFT_OUT} | {
        **{effort: total_of(part, effort) for effort in EFFORT},
        "instance": division(instance.describe()),
        "evidence": {side: one and _on_trust(one) for side, one in part["evidence"].items()},
        "history": part["history"] if has_improvements else [],
    }


def _on_trust(evidence: dict[str, Any]) -> dict[str, Any]:
    """Certificates are left behind, and without one a proof is only the solver's word."""
    if evidence["kind"] in CERTIFIED:
        return {"kind": "solver-claim", "engine": evidence["engine"]}
    details = {key: value for key, value in evidence.get("details", {}).items() if key != "positions"}
    return evidence | {"details": details}


def _as_columns(rows: list[Result]) -> dict[str, Any]:
    fields = dict.fromkeys(field for row in rows for field in row)
    columns = {field: [row.get(field) for row in rows] for field in fields}
    shared = {field: values[0] for field, values in columns.items() if values.count(values[0]) == len(rows)}
    return {"shared": shared, "each": {field: columns[field] for field in fields if field not in shared}}


def _row(kept: dict[str, Any], index: int) -> Result:
    row = kept["shared"] | {field: values[index] for field, values in kept["each"].items()}
    return {field: value for field, value in row.items() if value is not None or field in REQUIRED_FIELDS}
