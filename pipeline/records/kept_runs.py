"""records/runs/: the results of runs that are too long to repeat for every build of the site."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from gridproof.pipeline.audit import audit_result
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.records.sealed import read_sealed, write_sealed
from gridproof.pipeline.results.evidence import without_certificates
from gridproof.pipeline.results.fields import Result, is_settled, total_of
from gridproof.pipeline.store.aside import Say, aside_folder, json_files, make_room
from gridproof.pipeline.store.joining import is_stronger, joined
from gridproof.pipeline.store.migration import upgraded

FOLDER = "runs"


class KeptRun(NamedTuple):
    date: str
    result: Result


def keep_run(records: Path, instance: Instance, result: Result, folder: Path, say: Say) -> None:
    """Certificates are checked from `folder` one last time and left behind, since they can be large."""
    audit = audit_result(instance, result, folder, proofs="once")
    if faults := [*audit.errors, *audit.obstacles]:
        raise InputError(f"{folder}: the result is not kept: {faults[0]}")
    path, criterion = records / FOLDER / f"{instance.name}.json", instance.puzzle.criterion
    result = without_certificates({name: value for name, value in result.items() if name != "seal"})
    make_room(path, lambda: _read(path).result.get("puzzle_hash"), instance.puzzle_hash, say)
    if path.exists():
        old = _read(path).result
        strongest = joined(criterion, old, result, path)
        # Of two runs that leave the question equally open, the longer one says more.
        was_longer = not is_settled(old) and total_of(old, "positions") > total_of(result, "positions")
        is_worse = was_longer or is_stronger(criterion, strongest, result)
        if is_worse and not is_stronger(criterion, result, old):
            say(f"{path}: stays as it is, since it shows more than {folder} does")
            return
        result = strongest
    write_sealed(path, result)
    say(f"{path}: kept")


def load_runs(records: Path, instances: Iterable[Instance] = ()) -> dict[str, KeptRun]:
    """Every kept run by its instance's name, whether or not a config still has that instance.

    One that was set aside has a digest after its name, unless its puzzle is back among `instances`.
    """
    folder = records / FOLDER
    names = {path: [path.stem, *path.relative_to(folder).parts[1:-1]] for path in json_files(folder)}
    runs = {"-".join(name): _read(path) for path, name in names.items()}
    for instance in instances:
        aside = f"{instance.name}-{aside_folder(folder, instance.puzzle_hash).name}"
        if aside in runs:
            displaced = runs.get(instance.name)
            runs[instance.name] = runs.pop(aside)
            runs |= {f"{instance.name}-other": displaced} if displaced else {}
    return runs


def _read(path: Path) -> KeptRun:
    date, result = read_sealed(path)
    return KeptRun(date, upgraded(result))
