"""`gridproof init`"""

from argparse import ArgumentParser, Namespace
from importlib.resources import files
from pathlib import Path

from gridproof.pipeline.console.status import RAN
from gridproof.pipeline.console.terminal import say
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.launcher.system import command_line
from gridproof.pipeline.storage import write_atomically
from gridproof.pipeline.workflow.project import MAIN_CONFIG


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, nargs="?", default=Path(), metavar="DIR")


def main(arguments: Namespace) -> int:
    config = arguments.folder / MAIN_CONFIG
    if config.exists():
        raise InputError(f"{config} exists already, and is left as it is")
    try:
        config.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(config, (files(__package__) / "starter.yaml").read_text(encoding="utf-8"))
    except OSError as error:
        raise InputError(f"{config}: cannot be written: {error.strerror}") from None
    say(f"Wrote {config}. Next: {command_line(['cd', arguments.folder])} && gridproof run")
    return RAN
