"""records/runs/: the results of runs that are too long to repeat for every build of the site."""

from pathlib import Path
from typing import Any, NamedTuple

from gridproof.pipeline.audit import audit_result
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.records.sealed import read_sealed, write_sealed
from gridproof.pipeline.results.evidence import CERTIFIED
from gridproof.pipeline.results.fields import Result, as_discarded

FOLDER = "runs"


class KeptRun(NamedTuple):
    date: str
    result: Result


def keep_run(records: Path, instance: Instance, result: Result, folder: Path) -> Path:
    """Certificates are checked from `folder` one last time and left behind, since they can be large."""
    audit = audit_result(instance, result, folder, proofs="once")
    if faults := [*audit.errors, *audit.obstacles]:
        raise InputError(f"{folder}: the result is not kept: {faults[0]}")
    evidence = {side: _without_files(one) for side, one in result["evidence"].items()}
    path = records / FOLDER / f"{instance.name}.json"
    write_sealed(path, result | {"evidence": evidence})
    return path


def load_runs(records: Path) -> dict[str, KeptRun]:
    """Every kept run by its name, whether or not a config still has that instance."""
    return {path.stem: KeptRun(*read_sealed(path)) for path in sorted((records / FOLDER).glob("*.json"))}


def _without_files(evidence: dict[str, Any] | None) -> dict[str, Any] | None:
    if evidence and evidence["kind"] in CERTIFIED:
        return as_discarded(evidence)
    return evidence and {key: value for key, value in evidence.items() if key != "details"}
