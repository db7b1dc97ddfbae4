"""Reading a stored result. The file may have been damaged in any way since it was written."""

from pathlib import Path

from gridproof.pipeline.audit.form import form_errors, type_errors
from gridproof.pipeline.instance import Instance, digest
from gridproof.pipeline.results.fields import ANSWER, OF_EVERY_RESULT, SIDES, Result, fields_of
from gridproof.pipeline.settings import SETTINGS
from gridproof.pipeline.storage import read_json_object
from gridproof.pipeline.store.migration import upgraded

UNSEALED = ("seal", *fields_of(ANSWER))  # the verifier vouches for the answers


def read_any_result(path: Path) -> Result | None:
    """None unless the file holds a well-formed result. Its claims are not checked."""
    result = upgraded(read_json_object(path) or {})
    if not result.keys() >= OF_EVERY_RESULT.keys() or any(type_errors(result)):
        return None
    has_origins = all(entry.keys() >= {"value", "engine"} for entry in result["answers"])
    return result if has_origins and set(result["evidence"] or ()) == set(SIDES) else None


def read_result(instance: Instance, path: Path) -> Result | None:
    """None also if it is for another puzzle, or has been edited."""
    result = read_any_result(path)
    return result if result and not is_edited(result) and not any(form_errors(instance, result)) else None


def read_current_result(instance: Instance, path: Path) -> Result | None:
    """None also if the instance's settings have changed since."""
    result = read_result(instance, path)
    settings = result and {key: value for key, value in result["instance"].items() if key in SETTINGS}
    return result if settings == instance.settings.changed() else None


def sealed(result: Result) -> Result:
    return result | {"seal": digest({name: one for name, one in result.items() if name not in UNSEALED})}


def is_edited(result: Result) -> bool:
    return "seal" in result and result["seal"] != sealed(result)["seal"]


def part_field(instance: Instance, number: int) -> dict[str, int]:
    """What the result of this part holds under `part`."""
    return {"number": number, "total": instance.settings.parts}
