"""records/confirmations/: what the second program found, with the finished parts of an unfinished search."""

from functools import reduce
from pathlib import Path
from typing import Any

from gridproof.pipeline.audit.confirmation import CONTRADICTED, Confirmation, read_confirmation
from gridproof.pipeline.audit.deep import saved_in
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.records.sealed import read_sealed, write_sealed

FOLDER = "confirmations"


def keep_confirmation(records: Path, instance: Instance, progress: Path) -> tuple[Path, Confirmation] | None:
    """Adds the parts that are saved in the folder `progress` to those that are kept. None if it has none."""
    question = instance.puzzle.describe()
    saved = [one for one in saved_in(progress) if one.question == question]
    if not saved:
        return None
    searches = saved + [one for one in kept_confirmations(records) if one.question == question]
    confirmation = max((reduce(Confirmation.joined, searches, one) for one in searches), key=_worth)
    path = records / FOLDER / f"{instance.name}.json"
    write_sealed(path, confirmation.describe())
    return path, confirmation


def _worth(confirmation: Confirmation) -> tuple[bool, bool, int]:
    """Of searches that cannot be joined, a disagreement comes first, and then the one nearest its end."""
    return confirmation.verdict == CONTRADICTED, confirmation.is_over, len(confirmation.finished)


def kept_confirmations(records: Path) -> list[Confirmation]:
    return [_read(path)[1] for path in _files(records)]


def load_confirmations(records: Path) -> dict[str, dict[str, Any]]:
    """By puzzle hash: the fields of confirmation.json, and the `date`."""
    described = (
        confirmation.describe() | {"date": date} for date, confirmation in map(_read, _files(records))
    )
    return {fields["puzzle_hash"]: fields for fields in described}


def _files(records: Path) -> list[Path]:
    return sorted((records / FOLDER).glob("*.json"))


def _read(path: Path) -> tuple[str, Confirmation]:
    date, stored = read_sealed(path)
    if (confirmation := read_confirmation(stored)) is None:
        raise InputError(f"{path}: not a kept confirmation\nRestore this file, or remove it.")
    return date, confirmation
