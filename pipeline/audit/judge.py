"""Judges the entries of a contest, or a single answer."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from gridproof.pipeline.audit.results import audit_result
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.answers import notation_of, parse_answer
from gridproof.pipeline.formats.json_answers import read_json_answer
from gridproof.pipeline.formats.rejection import IllegalAnswer
from gridproof.pipeline.formats.text import read_text
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.results.fields import answer_in
from gridproof.pipeline.verify import check


@dataclass(frozen=True)
class Entry:
    """Only a legal answer has a rank. `notes` are the claims of a result that were taken on trust."""

    file: str
    valid: bool
    value: int | None = None
    errors: list[str] = field(default_factory=list)
    rank: int | None = None
    notes: list[str] = field(default_factory=list)
    is_readable: bool = True

    def describe(self) -> dict[str, Any]:
        described = asdict(self)
        described["readable"] = described.pop("is_readable")
        return described


def judge(instance: Instance, paths: Iterable[Path | str], checker: str | None = None) -> list[Entry]:
    """Best first, ties sharing a rank, and otherwise in the order given. `checker` checks DRAT proofs."""
    entries = [_examine(instance, Path(path), checker) for path in paths]
    ranked = _ranked([entry for entry in entries if entry.rank], instance.puzzle.criterion.sense)
    return ranked + sorted((entry for entry in entries if not entry.rank), key=lambda entry: not entry.valid)


def _ranked(entries: Sequence[Entry], direction: int) -> list[Entry]:
    first_place_by_value: dict[int | None, int] = {}
    ordered = sorted(entries, key=lambda entry: -direction * (entry.value or 0))
    return [
        replace(entry, rank=first_place_by_value.setdefault(entry.value, place))
        for place, entry in enumerate(ordered, 1)
    ]


def _examine(instance: Instance, path: Path, checker: str | None) -> Entry:
    """The entry as if it were the only one, so a legal answer has rank 1."""
    try:
        text = read_text(path, limits.ANSWER_BYTES)
        if (stored := read_json_answer(text, notation_of(instance.puzzle.kind).field)) is not None:
            return _examine_stored(instance, path, stored, checker)
        valid, value, errors = check(instance.puzzle.describe(), parse_answer(instance, text))
        return Entry(str(path), valid, value, errors, rank=1 if valid else None)
    except IllegalAnswer as illegal:
        return Entry(str(path), False, errors=illegal.errors)
    except InputError as error:
        return Entry(str(path), False, errors=[f"unreadable: {error}"], is_readable=False)


def _examine_stored(instance: Instance, path: Path, stored: Mapping[str, Any], checker: str | None) -> Entry:
    audit = audit_result(instance, stored, path.parent, checker=checker)
    if audit.verdict != "valid":
        raise IllegalAnswer(*audit.errors, *audit.obstacles)
    return Entry(str(path), True, audit.value, rank=1 if answer_in(stored) else None, notes=list(audit.notes))
