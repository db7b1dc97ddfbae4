"""A run's folder: the result so far, and what the next run carries on from.

The checkpoint is the result under another name, because Snakemake deletes `result.json` before a job and
after a failed one. It also holds the answers that an earlier run with a larger `keep` found.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from gridproof.pipeline.certificates import certificate_files
from gridproof.pipeline.errors import EngineError, InputError
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.records.kept_parts import load_parts
from gridproof.pipeline.results.fields import RESULT_FILE, Result
from gridproof.pipeline.storage import json_text, locked, write_atomically
from gridproof.pipeline.store.aside import Say, set_aside, take_up
from gridproof.pipeline.store.joining import joined
from gridproof.pipeline.store.questions import question_of, tree_question
from gridproof.pipeline.store.results import read_any_result, sealed, what_holds
from gridproof.pipeline.store.saved_searches import SavedSearches

CHECKPOINT_FILE = "checkpoint.json"
RESULT_FILES = (RESULT_FILE, CHECKPOINT_FILE)


class RunFolder:
    """`earlier` is all that holds of the runs before. `spare_answers` are from set-aside files."""

    def __init__(
        self,
        path: Path,
        instance: Instance,
        say: Say,
        part: Result | None = None,
        kept_parts: Path | None = None,
    ) -> None:
        self.path, self.instance, self.say, self._kept_parts = path, instance, say, kept_parts
        self.checkpoint = path / CHECKPOINT_FILE
        self._run: Result = {"instance": instance.describe(), "puzzle_hash": instance.puzzle_hash}
        self._run |= {"part": part} if part else {}
        self.question = question_of(self._run)
        self.earlier: Result | None = None
        self.spare_answers: list[dict[str, Any]] = []
        self.searches = SavedSearches(path, tree_question(self._run["instance"], part))

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Create the folder, keep other runs out of it, and read it."""
        with ExitStack() as stack:
            try:
                self.path.mkdir(parents=True, exist_ok=True)
                stack.enter_context(locked(self.path))
                self._clear_and_read()
            except BlockingIOError:
                raise InputError(f"{self.path}: another run is working in this folder") from None
            except OSError as error:
                cause = f"cannot be used as the output folder: {error.strerror}"
                raise InputError(f"{self.path}: {cause}") from None
            yield

    def strongest(self, result: Result) -> Result:
        if not self.earlier:
            return sealed(result)
        return sealed(joined(self.instance.puzzle.criterion, self.earlier, result, self.checkpoint))

    def shown(self, strongest: Result) -> Result:
        return strongest | {"answers": strongest["answers"][: self.instance.settings.answers_kept]}

    def save(self, strongest: Result) -> None:
        shown, text = self.shown(strongest), json_text(strongest) + "\n"
        write_atomically(self.checkpoint, text)
        is_same = len(shown["answers"]) == len(strongest["answers"])
        write_atomically(self.path / RESULT_FILE, text if is_same else json_text(shown) + "\n")

    def saved_search(self, name: str) -> dict[str, Any] | None:
        """The name `division` gives that of any stored part of this split run, for a new part to follow."""
        if name == "division":
            return next((part["cover"] for part in self._stored_parts() if "cover" in part), None)
        return self.searches.by_name.get(name)

    def _stored_parts(self) -> Iterator[Result]:
        yield from filter(None, [self.earlier])
        yield from load_parts(self._kept_parts, self.instance).values() if self._kept_parts else ()
        files = (file for name in RESULT_FILES for file in self.path.parent.glob(f"*/{name}"))
        for part in filter(None, map(read_any_result, files)):
            if tree_question(part["instance"]) == tree_question(self._run["instance"]):
                yield part

    def _stored(self) -> dict[Path, Result | None]:
        paths = (self.path / name for name in RESULT_FILES)
        return {path: read_any_result(path) for path in paths if path.exists()}

    def _clear_and_read(self) -> None:
        stored = self._stored()
        for path, result in stored.items():
            if not result or question_of(result) != self.question:
                self._set_aside(path, result, question_of(result) if result else None)
        self.searches.open([*filter(None, stored.values()), self._run], self.say)
        take_up(self.path, self.question, self.say)

        stored, criterion = self._stored(), self.instance.puzzle.criterion
        for path, result in stored.items():
            if result and result == self.earlier:
                continue
            if result and (
                sound := what_holds(self.instance, result, self.path, filter(None, stored.values()))
            ):
                with suppress(EngineError):  # the other file's answer shows this one's claim to be false
                    self.earlier = joined(criterion, self.earlier, sound, path) if self.earlier else sound
            else:
                self._set_aside(path, result, None)
        if self.earlier:
            self.say(f"Carrying on from {self.checkpoint}.")

    def _set_aside(self, path: Path, result: Result | None, question: str | None) -> None:
        # A part must not take another share's answers, which its own count or bound may rule out.
        if result and self.question in (result["puzzle_hash"], question_of(result)):
            self.spare_answers += result["answers"]
        # The parts look after their own certificates, and a damaged file's may serve its copy.
        names = certificate_files(result) if result and question else []
        set_aside(path, question, self.say, [name for name in names if Path(name).name == name != ".."])
