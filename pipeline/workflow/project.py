"""A folder's configs, records and stored results."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from gridproof.pipeline.audit import VERIFICATION_FILE, hash_of
from gridproof.pipeline.config import load_config
from gridproof.pipeline.config.fields import Fields
from gridproof.pipeline.config.settings import settings_for
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.messages import within
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.launcher.system import command_line
from gridproof.pipeline.records import load_records
from gridproof.pipeline.records.confirmations import load_confirmations
from gridproof.pipeline.records.kept_parts import find_parts, load_parts, parts_file
from gridproof.pipeline.records.kept_runs import load_runs
from gridproof.pipeline.results.fields import RESULT_FILE, Result, is_finished, part_folder
from gridproof.pipeline.settings import SETTINGS
from gridproof.pipeline.storage import read_json_object
from gridproof.pipeline.store.results import read_current_result

MAIN_CONFIG, LONG_CONFIG = Path("config/config.yaml"), Path("config/long.yaml")
RECORDS, RESULTS = Path("records"), Path("results")
MODELS_FILE = "models.json"
PICTURE_FILES = {"svg": "answer.svg", "png": "answer.png"}


class Project:
    """`home` holds config/ and records/.

    `chosen_files`, from `--configfile`, replace both usual configs. `overrides`, from `--config`, are
    settings that replace those of every instance that they fit.
    """

    def __init__(
        self, home: Path, chosen_files: Sequence[Path] = (), overrides: Mapping[str, object] | None = None
    ) -> None:
        self.home, self.chosen_files = home, list(chosen_files)
        with within("--config"):
            self.overrides = Fields(dict(overrides or {}), SETTINGS).stated()
        main_files = self.chosen_files or [home / MAIN_CONFIG]
        if not chosen_files and not main_files[0].exists():
            raise InputError(f"{main_files[0]}: there is no config here. `gridproof init .` writes one.")
        long_files = [home / LONG_CONFIG] if not chosen_files and (home / LONG_CONFIG).exists() else []
        configs = {file: load_config(file) for file in main_files + long_files}

        self.site = configs[main_files[0]].site
        self.sweeps = {name: sweep for config in configs.values() for name, sweep in config.sweeps.items()}
        self.instances = {
            name: _overridden(instance, self.overrides)
            for config in configs.values()
            for name, instance in config.instances.items()
        }
        self.main, self.long = (
            [name for file in files for name in configs[file].instances] for files in (main_files, long_files)
        )
        self.sources = {name: file for file, config in configs.items() for name in config.instances}
        _refuse_shared_names({file: [*one.instances, *one.sweeps] for file, one in configs.items()})
        self.records = load_records(home / RECORDS)
        self.kept_runs = {
            name: run
            for name, run in load_runs(home / RECORDS, self.instances.values()).items()
            if name in self.instances and run.result.get("puzzle_hash") == self.instances[name].puzzle_hash
        }
        load_confirmations(home / RECORDS)  # the site would meet a damaged one only after all the solving
        self.kept_parts = {
            name: set(load_parts(parts_file(home / RECORDS, name), instance))
            for name, instance in self.instances.items()
        }

    def require_long(self) -> list[str]:
        if not self.long:
            raise InputError(f"the target `long` solves {LONG_CONFIG}, which this run does not have")
        return self.long

    def name_pattern(self, *, is_split: bool | None = None) -> str:
        """A wildcard's pattern for all the instances, or for the split or the unsplit ones."""
        names = [name for name, one in self.instances.items() if is_split in (None, one.settings.parts > 1)]
        return "|".join(map(re.escape, names)) or "(?!)"

    def command(self, name: str) -> str:
        """How to repeat the run. Only the workflow splits an instance."""
        source = self.sources[name].as_posix()
        if self.instances[name].settings.parts == 1 and not self.overrides:
            return command_line(["gridproof", "solve", source, "--instance", name])
        words = ["gridproof", "run", result_file(name).as_posix()]
        if self.chosen_files:
            words += ["--configfile", source]
        if self.overrides:
            words += ["--config", *(f"{key}={value}" for key, value in self.overrides.items())]
        return command_line(words)

    def stage_files(self, names: Iterable[str]) -> list[str]:
        """What every stage makes of these instances. A sweep's rows are too many to encode unasked."""
        files = []
        for name in names:
            models = [MODELS_FILE] if self.instances[name].sweep is None else []
            own = [RESULT_FILE, VERIFICATION_FILE, *PICTURE_FILES.values(), *models]
            files += [*self.part_files(name), *((RESULTS / name / file).as_posix() for file in own)]
        return files

    def part_files(self, name: str) -> list[str]:
        """Of the parts that are left to the workflow, since records/ does not hold them."""
        total = self.instances[name].settings.parts
        numbers = range(total) if total > 1 else ()
        return [result_file(name, one).as_posix() for one in numbers if one not in self.kept_parts[name]]

    def kept_parts_files(self, name: str) -> list[str]:
        file = find_parts(parts_file(self.home / RECORDS, name), self.instances[name])
        return [file.as_posix()] if file else []

    def stored_result(self, name: str, part: int | None = None) -> Result | None:
        return read_current_result(self.instances[name], result_file(name, part))

    def is_solved(self, name: str, part: int | None = None) -> bool:
        result = self.stored_result(name, part)
        return result is not None and is_finished(result)

    def verification(self, name: str) -> dict[str, Any]:
        """What the rule `verify` made of the stored result. Empty if it has not seen this one."""
        result, folder = self.stored_result(name), RESULTS / name
        verification = read_json_object(folder / VERIFICATION_FILE) or {}
        return verification if result and verification.get("result_hash") == hash_of(result, folder) else {}

    def failures(self) -> Iterator[str]:
        for name in self.instances:
            if error := (self.stored_result(name) or {}).get("error"):
                yield f"Instance {name} failed, and the next run tries it again. {error}"
            if self.verification(name).get("verdict") == "rejected":
                yield f"The result of {name} is rejected: see {RESULTS / name / VERIFICATION_FILE}."

    def unknown_names(self) -> Iterator[str]:
        """No reason to refuse the run: a topic may name instances of a config that is not in use."""
        known = {*self.instances, *self.sweeps}
        for topic in self.site.topics:
            if unknown := ", ".join(name for name in topic.instances if name not in known):
                yield f"The question {topic.name} names {unknown}, which this run does not have."


def result_file(name: str, part: int | None = None) -> Path:
    return (RESULTS / name if part is None else RESULTS / name / part_folder(part)) / RESULT_FILE


def _overridden(instance: Instance, overrides: Mapping[str, Any]) -> Instance:
    fitting = settings_for(instance.puzzle, Fields({}, SETTINGS), defaults=overrides)
    return replace(instance, settings=replace(instance.settings, **fitting))


def _refuse_shared_names(names_by_file: dict[Path, list[str]]) -> None:
    """Letter case does not count, as some file systems ignore it."""
    first_file: dict[str, Path] = {}
    for file, names in names_by_file.items():
        for name in names:
            if first_file.setdefault(name.casefold(), file) != file:
                raise InputError(f"{file}: instance {name}: {first_file[name.casefold()]} has this name too")
