"""records/parts/: the settled parts of a split run, so that it can go on from another clone.

The parts are nearly alike, so the file holds once each field that they share, and a list for each other.
"""

from pathlib import Path
from typing import Any

from gridproof.pipeline.audit import audit_result
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.records.sealed import read_sealed, write_sealed
from gridproof.pipeline.results.evidence import without_certificates
from gridproof.pipeline.results.fields import (
    OF_EVERY_RESULT,
    RESULT_FILE,
    Result,
    is_settled,
    part_folder,
    with_total_effort,
)
from gridproof.pipeline.store.aside import Say, aside_folder, make_room
from gridproof.pipeline.store.migration import upgraded
from gridproof.pipeline.store.questions import question_of, tree_keys, tree_question
from gridproof.pipeline.store.results import part_field, read_result

FOLDER = "parts"
# The merge reads none of these, or finds the same in another field.
LEFT_OUT = ("layout", "placements", "moves", "command", "instance_hash", "part", "kept_on", "seal")


def parts_file(records: Path, name: str) -> Path:
    return records / FOLDER / f"{name}.json"


def keep_parts(path: Path, instance: Instance, folder: Path, say: Say) -> None:
    """Add the parts that are settled in `folder` to those in the file."""
    stored = {number: _settled_part(instance, folder, number) for number in range(instance.settings.parts)}
    parts = load_parts(path, instance) | {number: part for number, part in stored.items() if part}
    if parts:
        make_room(path, lambda: _question(path), tree_question(instance.describe()), say)
        if any(stored.values()):
            rows = [_compact(instance, parts[number]) for number in sorted(parts)]
            write_sealed(path, {"numbers": sorted(parts), **_as_columns(rows)})
        say(f"{path}: kept {len(parts)} of {instance.settings.parts} parts")


def find_parts(path: Path, instance: Instance) -> Path | None:
    """The file with the parts of the instance as it stands, which may have been set aside."""
    question = tree_question(instance.describe())
    files = (path, aside_folder(path.parent, question) / path.name)
    return next((file for file in files if file.exists() and _question(file) == question), None)


def load_parts(path: Path, instance: Instance) -> dict[int, Result]:
    """By number."""
    if instance.settings.parts == 1 or not (file := find_parts(path, instance)):
        return {}
    date, kept = read_sealed(file)
    return {
        number: upgraded(_row(kept, index)) | {"part": part_field(instance, number), "kept_on": date}
        for index, number in enumerate(kept["numbers"])
    }


def _question(path: Path) -> str:
    return tree_question(read_sealed(path)[1].get("shared", {}).get("instance", {}))


def _settled_part(instance: Instance, folder: Path, number: int) -> Result | None:
    folder = folder / part_folder(number)
    part = read_result(instance, folder / RESULT_FILE)
    question = tree_question(instance.describe(), part_field(instance, number))
    if part is None or not is_settled(part) or question_of(part) != question:
        return None
    if errors := audit_result(instance, part, folder, proofs="once").errors:
        raise InputError(f"{folder}: the part is not kept: {errors[0]}")
    return part


def _compact(instance: Instance, part: Result) -> Result:
    has_improvements = instance.puzzle.criterion.sense and part["answers"]
    part = with_total_effort(without_certificates(part))
    return {field: value for field, value in part.items() if field not in LEFT_OUT} | {
        "instance": tree_keys(instance.describe()),
        "history": part["history"] if has_improvements else [],
    }


def _as_columns(rows: list[Result]) -> dict[str, Any]:
    fields = dict.fromkeys(field for row in rows for field in row)
    columns = {field: [row.get(field) for row in rows] for field in fields}
    shared = {field: values[0] for field, values in columns.items() if values.count(values[0]) == len(rows)}
    return {"shared": shared, "each": {field: columns[field] for field in fields if field not in shared}}


def _row(kept: dict[str, Any], index: int) -> Result:
    row = kept["shared"] | {field: values[index] for field, values in kept["each"].items()}
    return {field: value for field, value in row.items() if value is not None or field in OF_EVERY_RESULT}
