"""A folder's configs, records and stored results."""

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from gridproof.pipeline.config import load_config
from gridproof.pipeline.config.topics import Topic
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import canonical_json
from gridproof.pipeline.records import load_records
from gridproof.pipeline.records.kept_runs import load_runs
from gridproof.pipeline.results.fields import RESULT_FILE, Result, is_finished, part_folder
from gridproof.pipeline.storage import read_json_object

MAIN_CONFIG, LONG_CONFIG = Path("config/config.yaml"), Path("config/long.yaml")
RECORDS, RESULTS = Path("records"), Path("results")


class Project:
    """`home` holds config/ and records/. `chosen_files`, from `--configfile`, replace both usual configs."""

    def __init__(self, home: Path, chosen_files: Sequence[Path] = ()) -> None:
        self.home, self.chosen_files = home, list(chosen_files)
        main_files = self.chosen_files or [home / MAIN_CONFIG]
        if not chosen_files and not main_files[0].exists():
            raise InputError(f"{main_files[0]}: there is no config here. `gridproof init .` writes one.")
        long_files = [home / LONG_CONFIG] if not chosen_files and (home / LONG_CONFIG).exists() else []
        configs = {file: load_config(file) for file in main_files + long_files}

        self.site = configs[main_files[0]].site
        self.sweeps = {name: sweep for config in configs.values() for name, sweep in config.sweeps.items()}
        self.instances = {name: one for config in configs.values() for name, one in config.instances.items()}
        self.main, self.long = (
            [name for file in files for name in configs[file].instances] for files in (main_files, long_files)
        )
        self.sources = {name: file for file, config in configs.items() for name in config.instances}
        _refuse_shared_names({file: [*one.instances, *one.sweeps] for file, one in configs.items()})
        self.records = load_records(home / RECORDS)
        self.kept_runs = {
            name: run
            for name, run in load_runs(home / RECORDS).items()
            if name in self.instances and run.result.get("instance_hash") == self.instances[name].hash
        }

    def members_of(self, topic: Topic) -> list[str]:
        """With each sweep's members in its place."""
        groups = [self.sweeps[name].members if name in self.sweeps else [name] for name in topic.instances]
        return [name for names in groups for name in names if name in self.instances]

    def require_long(self) -> list[str]:
        if not self.long:
            raise InputError(f"the target `long` solves {LONG_CONFIG}, which this run does not have")
        return self.long

    def name_pattern(self, *, is_split: bool) -> str:
        names = [name for name, one in self.instances.items() if (one.settings.parts > 1) == is_split]
        return "|".join(map(re.escape, names)) or "(?!)"

    def job_text(self, name: str) -> str:
        """The instance without what only the site shows, so that a new title solves nothing again."""
        return canonical_json(replace(self.instances[name], title=None, published=None).describe())

    def command(self, name: str) -> str:
        """How to repeat the run. Only the workflow splits an instance."""
        source = str(self.sources[name])
        if self.instances[name].settings.parts == 1:
            return shlex.join(["gridproof", "solve", source, "--instance", name])
        chosen = ["--configfile", source] if self.chosen_files else []
        return shlex.join(["gridproof", "run", str(result_file(name)), *chosen])

    def result_files(self, names: Iterable[str]) -> list[str]:
        return [file for name in names for file in [*self.part_files(name), str(result_file(name))]]

    def part_files(self, name: str) -> list[str]:
        total = self.instances[name].settings.parts
        return [str(result_file(name, part)) for part in range(total)] if total > 1 else []

    def stored_result(self, name: str, part: int | None = None) -> Result | None:
        """The result on disk, if it is for the instance as it now stands."""
        result = read_json_object(result_file(name, part))
        return result if result and result.get("instance_hash") == self.instances[name].hash else None

    def is_solved(self, name: str, part: int | None = None) -> bool:
        result = self.stored_result(name, part)
        return result is not None and is_finished(result)

    def failures(self) -> Iterator[str]:
        for name in self.instances:
            if error := (self.stored_result(name) or {}).get("error"):
                yield f"Instance {name} failed, and the next run tries it again. {error}"

    def unknown_names(self) -> Iterator[str]:
        """No reason to refuse the run: a question may name instances of a config that is not in use."""
        known = {*self.instances, *self.sweeps}
        for topic in self.site.topics:
            if unknown := ", ".join(name for name in topic.instances if name not in known):
                yield f"The question {topic.name} names {unknown}, which this run does not have."


def result_file(name: str, part: int | None = None) -> Path:
    return (RESULTS / name if part is None else RESULTS / name / part_folder(part)) / RESULT_FILE


def _refuse_shared_names(names_by_file: dict[Path, list[str]]) -> None:
    """Letter case does not count, as some file systems ignore it."""
    first_file: dict[str, Path] = {}
    for file, names in names_by_file.items():
        for name in names:
            if first_file.setdefault(name.casefold(), file) != file:
                raise InputError(f"{file}: instance {name}: {first_file[name.casefold()]} has this name too")
