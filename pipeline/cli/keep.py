"""`gridproof keep`"""

from argparse import Namespace

from gridproof.pipeline.cli.status import RAN
from gridproof.pipeline.cli.terminal import show
from gridproof.pipeline.config import load_config
from gridproof.pipeline.config.files import Config
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.messages import quoted, suggestion
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.kept_runs import keep_run
from gridproof.pipeline.storage import read_json_object
from gridproof.pipeline.stored import RESULT_FILE, is_finished


def main(arguments: Namespace) -> int:
    config = load_config(arguments.file)
    for instance in [one for name in arguments.names for one in _instances(config, name)]:
        folder = arguments.results / instance.name
        result = read_json_object(folder / RESULT_FILE) or {}
        if result.get("instance_hash") != instance.hash or not is_finished(result):
            raise InputError(f"{folder}: there is no finished result here for the instance as it now stands")
        show(f"{keep_run(arguments.records, instance, result, folder)}: kept")
    return RAN


def _instances(config: Config, name: str) -> list[Instance]:
    if name in config.sweeps:
        return [config.instances[member] for member in config.sweeps[name].members]
    if name not in config.instances:
        known = [*config.sweeps, *config.instances]
        raise InputError(f"there is no instance or sweep {quoted(name)}; {suggestion(name, known)}")
    return [config.instances[name]]
