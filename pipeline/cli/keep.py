"""`gridproof keep`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from gridproof.pipeline.audit.stored import is_settled, read_result
from gridproof.pipeline.config import load_config
from gridproof.pipeline.config.files import Config
from gridproof.pipeline.console.status import RAN
from gridproof.pipeline.console.terminal import show
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.messages import quoted, suggestion
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.records.kept_parts import keep_parts, parts_file
from gridproof.pipeline.records.kept_runs import keep_run
from gridproof.pipeline.results.fields import RESULT_FILE, is_finished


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
    """A split run that is not settled has its parts kept, and its result too if it came to its own end."""
    result = read_result(instance, folder / RESULT_FILE)
    if result and (result["instance_hash"] != instance.hash or not is_finished(result)):
        result = None
    parts, total, path = 0, instance.settings.parts, parts_file(records, instance.name)
    if total > 1 and not is_settled(result) and (parts := keep_parts(path, instance, folder)):
        show(f"{path}: kept {parts} of {total} parts")
    if result:
        show(f"{keep_run(records, instance, result, folder)}: kept")
    elif not parts:
        raise InputError(f"{folder}: there is no finished result or part here for the instance as it stands")


def _instances(config: Config, name: str) -> list[Instance]:
    if name in config.sweeps:
        return [config.instances[member] for member in config.sweeps[name].members]
    if name not in config.instances:
        known = [*config.sweeps, *config.instances]
        raise InputError(f"there is no instance or sweep {quoted(name)}; {suggestion(name, known)}")
    return [config.instances[name]]
