"""`gridproof keep`"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from gridproof.pipeline.audit.confirmation import PROGRESS_FOLDER
from gridproof.pipeline.audit.stored import is_settled, read_current_result
from gridproof.pipeline.config import load_config
from gridproof.pipeline.config.files import Config
from gridproof.pipeline.console.status import RAN
from gridproof.pipeline.console.terminal import show
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.messages import quoted, suggestion
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.records.confirmations import keep_confirmation
from gridproof.pipeline.records.kept_parts import keep_parts, parts_file
from gridproof.pipeline.records.kept_runs import keep_run
from gridproof.pipeline.results.fields import RESULT_FILE, Result, is_finished


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="CONFIG.yaml")
    parser.add_argument("names", nargs="+", metavar="NAME", help="an instance or a sweep")
    parser.add_argument("--results", type=Path, default=Path("results"), metavar="DIR", help="another folder")
    parser.add_argument("--records", type=Path, default=Path("records"), metavar="DIR", help="another folder")


def main(arguments: Namespace) -> int:
    config = load_config(arguments.file)
    for instance in [one for name in arguments.names for one in _instances(config, name)]:
        folder, kept_anything = arguments.results / instance.name, False
        for line in _keep(instance, folder, arguments.records):
            show(line)
            kept_anything = True
        if not kept_anything:
            raise InputError(f"{folder}: there is no finished result or part for the instance as it stands")
    return RAN


def _keep(instance: Instance, folder: Path, records: Path) -> Iterator[str]:
    """Keep all that the folder has worth keeping, with a line about each file written."""
    result = _finished_result(instance, folder)
    total, path = instance.settings.parts, parts_file(records, instance.name)
    if total > 1 and not is_settled(result) and (parts := keep_parts(path, instance, folder)):
        yield f"{path}: kept {parts} of {total} parts"
    if result:
        yield f"{keep_run(records, instance, result, folder)}: kept"
    if kept := keep_confirmation(records, instance, folder / PROGRESS_FOLDER):
        path, confirmation = kept
        yield f"{path}: kept; {confirmation.message}"


def _finished_result(instance: Instance, folder: Path) -> Result | None:
    result = read_current_result(instance, folder / RESULT_FILE)
    return result if result and is_finished(result) else None


def _instances(config: Config, name: str) -> list[Instance]:
    if name in config.sweeps:
        return [config.instances[member] for member in config.sweeps[name].members]
    if name not in config.instances:
        known = [*config.sweeps, *config.instances]
        raise InputError(f"there is no instance or sweep {quoted(name)}; {suggestion(name, known)}")
    return [config.instances[name]]
