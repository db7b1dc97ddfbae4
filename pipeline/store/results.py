"""Reading a stored result. The file may have been damaged in any way since it was written."""

from collections.abc import Iterable
from pathlib import Path

from gridproof.pipeline.audit import audit_result
from gridproof.pipeline.audit.form import form_errors, type_errors
from gridproof.pipeline.certificates import certificate_files
from gridproof.pipeline.instance import Instance, digest
from gridproof.pipeline.results.evidence import without_certificates
from gridproof.pipeline.results.fields import (
    ANSWER,
    CLAIM,
    FINDING,
    OF_EVERY_RESULT,
    SIDES,
    Result,
    fields_of,
)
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


def what_holds(
    instance: Instance, result: Result, folder: Path, neighbours: Iterable[Result]
) -> Result | None:
    """None if anything shows it to be false, short of checking a proof or repeating a search."""

    def if_it_passes(one: Result) -> Result | None:
        return None if audit_result(instance, one, folder, proofs="never").errors else one

    if is_edited(result) or ("seal" not in result and _looks_edited(instance, result, neighbours)):
        return None
    if not all((folder / name).is_file() for name in certificate_files(result)):
        return if_it_passes(without_certificates(result))
    # Beside a whole seal, it is the certificate that is at fault.
    return if_it_passes(result) or (if_it_passes(without_certificates(result)) if "seal" in result else None)


def _looks_edited(instance: Instance, result: Result, neighbours: Iterable[Result]) -> bool:
    """Without a seal, an edit shows only against the history, or the other file of the same save."""
    side = instance.puzzle.criterion.bound_side
    steps = [change["value"] for change in result["history"] if change["side"] == side]
    if result[side] is not None and result["status"] != "infeasible" and steps[-1:] != [result[side]]:
        return True
    copies = (one for one in neighbours if one["seconds"] == result["seconds"])
    return any(one.get(name) != result.get(name) for one in copies for name in fields_of(CLAIM, FINDING))


def sealed(result: Result) -> Result:
    return result | {"seal": digest({name: one for name, one in result.items() if name not in UNSEALED})}


def is_edited(result: Result) -> bool:
    return "seal" in result and result["seal"] != sealed(result)["seal"]


def part_field(instance: Instance, number: int) -> dict[str, int]:
    """What the result of this part holds under `part`."""
    return {"number": number, "total": instance.settings.parts}
