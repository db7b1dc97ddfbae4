"""`gridproof keep`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from gridproof.pipeline.audit.confirmation import PROGRESS_FOLDER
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
from gridproof.pipeline.results.fields import RESULT_FILE, is_finished, is_settled
from gridproof.pipeline.store.results import read_current_result


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="CONFIG.yaml")
    parser.add_argument("names", nargs="+", metavar="NAME", help="an instance or a sweep")
    parser.add_argument("--results", type=Path, default=Path("results"), metavar="DIR", help="another folder")
    parser.add_argument("--records", type=Path, default=Path("records"), metavar="DIR", help="another folder")


def main(arguments: Namespace) -> int:
    config = load_config(arguments.file)
    for instance in [one for name in arguments.names for one in _instances(config, name)]:
        _keep(instance, arguments.results / instance.name, arguments.records)
    return RAN


def _keep(instance: Instance, folder: Path, records: Path) -> None:
    """Keep all that the folder has worth keeping, with a line about each file."""
    lines: list[str] = []

    def say(line: str) -> None:
        lines.append(line)
        show(line)

    result = read_current_result(instance, folder / RESULT_FILE)
    if instance.settings.parts > 1 and not is_settled(result):
        keep_parts(parts_file(records, instance.name), instance, folder, say)
    if result and is_finished(result):
        keep_run(records, instance, result, folder, say)
    keep_confirmation(records, instance, folder / PROGRESS_FOLDER, say)
    if not lines:
        raise InputError(f"{folder}: there is no finished result or part for the instance as it stands")


def _instances(config: Config, name: str) -> list[Instance]:
    if name in config.sweeps:
        return [config.instances[member] for member in config.sweeps[name].members]
    if name not in config.instances:
        known = [*config.sweeps, *config.instances]
        raise InputError(f"there is no instance or sweep {quoted(name)}; {suggestion(name, known)}")
    return [config.instances[name]]
