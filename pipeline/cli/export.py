"""`gridproof export`"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gridproof.pipeline.cli.inputs import add_instance, instance_of
from gridproof.pipeline.console.status import RAN
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.storage import write_atomically


def add_arguments(parser: ArgumentParser) -> None:
    add_instance(parser)
    parser.add_argument("--format", choices=("cnf", "lp"), type=str.lower, required=True)
    parser.add_argument("--bound", type=int, metavar="N", help="ask for a value at least this good")
    parser.add_argument("--out", type=Path, metavar="FILE", help="write to this file instead")


def main(arguments: Namespace) -> int:
    instance = instance_of(arguments)

    from gridproof.pipeline.formats.export import export  # slow to load, so bad input is refused first

    text = export(instance, arguments.format, arguments.bound)
    if arguments.out is None:
        sys.stdout.write(text)
        return RAN
    try:
        write_atomically(arguments.out, text)
    except OSError as error:
        raise InputError(f"{arguments.out}: cannot be written: {error.strerror}") from None
    return RAN
