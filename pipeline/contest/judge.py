"""Judges the entries of a contest, or a single answer."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.audit.deep import confirm_result
from gridproof.pipeline.audit.results import REJECTED, VALID, audit_result
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.answers import notation_of, only_answer, read_entry
from gridproof.pipeline.formats.messages import printable
from gridproof.pipeline.formats.rejection import IllegalAnswer
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.results.fields import answer_in
from gridproof.pipeline.verify import check

UNREADABLE = "unreadable"


@dataclass(frozen=True)
class Entry:
    """Only a valid entry with an answer has a rank. `same_as` is an earlier file with that answer's shape.

    `checked` and `trusted` share out the fields of a result.
    """

    file: str
    verdict: str
    value: int | None = None
    errors: Sequence[str] = ()
    notes: Sequence[str] = ()
    checked: Sequence[str] = ()
    trusted: Sequence[str] = ()
    answer: Answer | None = None
    rank: int | None = None
    same_as: str | None = None

    @property
    def valid(self) -> bool:
        return self.verdict == VALID

    def describe(self) -> dict[str, Any]:
        return {
            "file": self.file,
            "valid": self.valid,
            "value": self.value,
            "errors": list(self.errors),
            "rank": self.rank,
            "notes": list(self.notes),
            "readable": self.verdict != UNREADABLE,
            "verdict": self.verdict,
            "same_as": self.same_as,
            "checked": list(self.checked),
            "trusted": list(self.trusted),
        }


@dataclass(frozen=True)
class Judge:
    """`checker` checks DRAT proofs. With `is_deep`, a second program repeats exhaustive searches."""

    instance: Instance
    checker: str | None = None
    is_deep: bool = False
    progress: Callable[[str], None] = lambda _: None

    def standings(self, paths: Iterable[Path | str]) -> list[Entry]:
        """Best first, ties sharing a rank, and otherwise in the order given."""
        entries = [self.examine(Path(path)) for path in paths]
        legal = [entry for entry in entries if entry.valid and entry.answer]
        others = [entry for entry in entries if not (entry.valid and entry.answer)]
        return self._ranked(self._with_repeats_marked(legal)) + sorted(others, key=lambda one: not one.valid)

    def examine(self, path: Path) -> Entry:
        try:
            stored = read_entry(self.instance, path)
            claims = stored.keys() - {"layout", "placements", "moves"}
            if claims and (answer_in(stored) or "status" in stored):
                return self._examine_result(path, stored)
            answer = only_answer(self.instance, stored)
        except IllegalAnswer as illegal:
            return Entry(str(path), REJECTED, errors=illegal.errors)
        except InputError as error:
            return Entry(str(path), UNREADABLE, errors=[f"unreadable: {error}"])
        valid, value, errors = check(self.instance.puzzle.describe(), answer)
        return Entry(str(path), VALID if valid else REJECTED, value, errors, answer=answer)

    def _examine_result(self, path: Path, result: Mapping[str, Any]) -> Entry:
        audit = audit_result(
            self.instance,
            result,
            path.parent,
            checker=self.checker,
            repeat=partial(confirm_result, report=self.progress) if self.is_deep else None,
            progress=self.progress,
        )
        return Entry(
            str(path),
            audit.verdict,
            audit.value,
            list(audit.errors),
            [*audit.obstacles, *audit.notes],
            audit.checked,
            list(map(printable, audit.trusted)),
            answer_in(result),
        )

    def _with_repeats_marked(self, entries: Sequence[Entry]) -> Iterator[Entry]:
        puzzle = self.instance.puzzle
        shape_of = notation_of(puzzle.kind).shape
        first_by_shape: dict[Hashable, Entry] = {}
        for entry in entries:
            shape = shape_of(puzzle, entry.answer or {}) if len(entries) > 1 else None
            first = first_by_shape.setdefault(shape, entry)
            yield entry if first is entry else replace(entry, same_as=first.file)

    def _ranked(self, entries: Iterable[Entry]) -> list[Entry]:
        first_place_by_value: dict[int | None, int] = {}
        direction = self.instance.puzzle.criterion.sense
        ordered = sorted(entries, key=lambda entry: -direction * (entry.value or 0))
        return [
            replace(entry, rank=first_place_by_value.setdefault(entry.value, place))
            for place, entry in enumerate(ordered, 1)
        ]
