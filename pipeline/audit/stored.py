"""Reading a result that the workflow stored. The file may have been damaged in any way since."""

from pathlib import Path

from gridproof.pipeline.audit.form import SIDES, form_errors
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.results.fields import Result, is_finished
from gridproof.pipeline.settings import SETTINGS
from gridproof.pipeline.storage import read_json_object

# What the loop writes into every result.
REQUIRED_FIELDS = {
    *("format", "name", "status", "value", "lower", "upper", "evidence", "answers", "history"),
    *("count", "count_distinct", "found", "positions", "seconds", "stopped_by"),
    *("instance", "instance_hash", "puzzle_hash", "versions", "random_seed"),
}


def read_result(instance: Instance, path: Path) -> Result | None:
    """None unless the file holds a well-formed result for this puzzle. Its claims are not checked."""
    result = read_json_object(path) or {}
    if result.keys() >= REQUIRED_FIELDS and not any(form_errors(instance, result)):
        return result if (result["evidence"] or {}).keys() == set(SIDES) else None
    return None


def read_current_result(instance: Instance, path: Path) -> Result | None:
    """None also if the instance's settings have been edited since."""
    result = read_result(instance, path)
    settings = result and {key: value for key, value in result["instance"].items() if key in SETTINGS}
    return result if settings == instance.settings.changed() else None


def part_field(instance: Instance, number: int) -> dict[str, int]:
    """What the result of this part holds under `part`."""
    return {"number": number, "total": instance.settings.parts}


def is_settled(result: Result | None) -> bool:
    return result is not None and result["status"] in ("optimal", "infeasible") and is_finished(result)
