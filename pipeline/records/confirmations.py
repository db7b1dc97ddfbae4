"""records/confirmations/: what the second program found, with the finished parts of an unfinished search."""

from functools import reduce
from pathlib import Path
from typing import Any

from gridproof.pipeline.audit.confirmation import CONTRADICTED, Confirmation, read_confirmation
from gridproof.pipeline.audit.deep import saved_in
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import Instance, digest
from gridproof.pipeline.records.sealed import read_sealed, write_sealed
from gridproof.pipeline.store.aside import Say, json_files, make_room

FOLDER = "confirmations"


def keep_confirmation(
    records: Path, instance: Instance, progress: Path, say: Say = print
) -> tuple[Path, Confirmation] | None:
    """Adds the parts that are saved in the folder `progress` to those that are kept."""
    question = instance.puzzle.describe()
    saved = [one for one in saved_in(progress) if one.question == question]
    if not saved:
        return None
    searches = saved + [one for one in kept_confirmations(records) if one.question == question]
    confirmation = max((reduce(Confirmation.joined, searches, one) for one in searches), key=_worth)
    path = records / FOLDER / f"{instance.name}.json"
    make_room(path, lambda: _search_of(_read(path)[1]), _search_of(confirmation), say)
    write_sealed(path, confirmation.describe())
    say(f"{path}: kept; {confirmation.message}")
    return path, confirmation


def _search_of(confirmation: Confirmation) -> str:
    return digest([confirmation.question, confirmation.claim, confirmation.plan])


def _worth(confirmation: Confirmation) -> tuple[bool, bool, int]:
    """Of searches that cannot be joined, a disagreement comes first, and then the one nearest its end."""
    return confirmation.verdict == CONTRADICTED, confirmation.is_over, len(confirmation.finished)


def kept_confirmations(records: Path) -> list[Confirmation]:
    return [_read(path)[1] for path in json_files(records / FOLDER)]


def load_confirmations(records: Path) -> dict[str, dict[str, Any]]:
    """By puzzle hash: the fields of confirmation.json, and the `date`."""
    described = (
        confirmation.describe() | {"date": date}
        for date, confirmation in map(_read, json_files(records / FOLDER))
    )
    return {fields["puzzle_hash"]: fields for fields in reversed(list(described))}  # set-aside ones yield


def _read(path: Path) -> tuple[str, Confirmation]:
    date, stored = read_sealed(path)
    if (confirmation := read_confirmation(stored)) is None:
        raise InputError(f"{path}: not a kept confirmation\nRestore this file, or remove it.")
    return date, confirmation
