"""The small stages: an instance's models, the verification of its result, and its pictures.

Each stage leaves a digest of what it was made from beside its output, and is current while that holds.
"""

import gzip
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import gridproof.pipeline
from gridproof.pipeline.audit import VERIFICATION_FILE, audit_result, hash_of
from gridproof.pipeline.console.terminal import say
from gridproof.pipeline.instance import Instance, digest, in_language
from gridproof.pipeline.loop.failure import describe_failure
from gridproof.pipeline.results.fields import Result, answer_in
from gridproof.pipeline.results.versions import formula_version
from gridproof.pipeline.storage import write_atomically, write_json
from gridproof.pipeline.store.results import read_result
from gridproof.pipeline.verify import check
from gridproof.pipeline.workflow.project import MODELS_FILE, PICTURE_FILES, RESULTS, result_file

REPORTS = Path(gridproof.pipeline.__file__).parents[1] / "reports"
MODEL_FORMATS = {"cnf": "sat", "lp": "ilp"}  # each with the engine that solves it
# Room for two million literals in a CNF, or one million in an LP file.
SMALL_MODEL_MEGABYTES = 200
COMPRESSION = 3  # of 9: higher levels take longer than the encoding, and gain little


@dataclass(frozen=True)
class Stage(ABC):
    instance: Instance

    @property
    @abstractmethod
    def file_name(self) -> str: ...

    @abstractmethod
    def sources(self) -> object:
        """All that the output depends on, as plain data."""

    @abstractmethod
    def make(self) -> None: ...

    @property
    def folder(self) -> Path:
        return RESULTS / self.instance.name

    @property
    def output(self) -> Path:
        return self.folder / self.file_name

    def is_current(self) -> bool:
        has_files = self.output.exists() and self._digest_file.exists()
        return has_files and self._digest_file.read_bytes() == self._digest()

    def run(self) -> None:
        made_from = self._digest()
        self._digest_file.unlink(missing_ok=True)
        self.make()
        write_atomically(self._digest_file, made_from)

    @property
    def _digest_file(self) -> Path:
        return self.folder / f".{self.file_name}.digest"

    def _digest(self) -> bytes:
        return digest([gridproof.__version__, formula_version(), self.sources()]).encode()

    def _result(self) -> Result:
        return read_result(self.instance, result_file(self.instance.name)) or {}


@dataclass(frozen=True)
class ModelFile(Stage):
    """What `gridproof export` prints, compressed."""

    format: str

    @property
    def file_name(self) -> str:
        return f"model.{self.format}.gz"

    def sources(self) -> object:
        return self.instance.puzzle_hash

    def make(self) -> None:
        from gridproof.pipeline.formats.export import export  # slow to load

        text = export(self.instance, self.format, None)
        write_atomically(self.output, gzip.compress(text.encode(), COMPRESSION, mtime=0))
        say(f"{self.output}: {len(text):,} bytes before compression")


class SmallModels(Stage):
    """Whether a model is small shows only while it is built. So the output is a list, with the reasons."""

    file_name = MODELS_FILE

    def sources(self) -> object:
        settings = self.instance.settings
        return [self.instance.puzzle_hash, settings.memory_limit_mb, settings.engine]

    def make(self) -> None:
        write_json(self.output, {format: self._write_if_small(format) for format in MODEL_FORMATS})

    def _write_if_small(self, format: str) -> dict[str, str]:
        settings = self.instance.settings
        if MODEL_FORMATS[format] != settings.engine:  # otherwise the run builds this model anyway
            settings = replace(settings, memory_limit_mb=min(settings.memory_limit_mb, SMALL_MODEL_MEGABYTES))
        model = ModelFile(replace(self.instance, settings=settings), format)
        try:
            if not model.is_current():
                model.output.unlink(missing_ok=True)
                model.run()
        except Exception as error:  # a download is no reason to hold back the site
            say(f"{model.output} is left out: {describe_failure(error)}")
            return {"left_out": describe_failure(error)}
        return {"file": model.file_name}


class Verification(Stage):
    file_name = VERIFICATION_FILE

    def sources(self) -> object:
        return hash_of(self._result(), self.folder)

    def make(self) -> None:
        audit = audit_result(self.instance, self._result(), self.folder, proofs="once", progress=say)
        write_json(self.output, audit.describe())
        say("\n  ".join([f"{self.instance.name}: {audit.verdict}", *audit.errors, *audit.obstacles]))


@dataclass(frozen=True)
class Pictures(Stage):
    language: str

    file_name = PICTURE_FILES["svg"]

    @property
    def _title(self) -> str | None:
        return in_language(self.instance.title, self.language)

    def sources(self) -> object:
        answer = answer_in(self._result())
        return [self.instance.puzzle_hash, answer, self._title, self.language, _drawing_code()]

    def make(self) -> None:
        from gridproof.reports.draw import drawings  # matplotlib is slow to load
        from gridproof.reports.words import Words

        puzzle, answer = self.instance.puzzle, answer_in(self._result())
        legal = answer if answer and check(puzzle.describe(), answer).valid else None
        pictures = drawings(puzzle.describe(), legal, self._title, PICTURE_FILES, Words(self.language))
        for format, content in pictures.items():
            write_atomically(self.folder / PICTURE_FILES[format], content)
        say("Drew the best answer." if legal else "Drew the bare puzzle, since there is no legal answer.")


@cache
def _drawing_code() -> list[str]:
    patterns = ("*.py", "pictures/**/*.py", "languages/*/terms.yaml")
    return [digest(file.read_text("utf-8")) for pattern in patterns for file in sorted(REPORTS.glob(pattern))]
