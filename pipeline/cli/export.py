"""`gridproof export`"""

import sys
from argparse import Namespace

from gridproof.pipeline.cli.inputs import instance_of
from gridproof.pipeline.cli.status import RAN
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.storage import write_atomically


def main(arguments: Namespace) -> int:
    instance = instance_of(arguments)

    from gridproof.pipeline.export import export  # slow to load, and bad input should be refused at once

    text = export(instance, arguments.format, arguments.bound)
    if arguments.out is None:
        sys.stdout.write(text)
        return RAN
    try:
        write_atomically(arguments.out, text)
    except OSError as error:
        raise InputError(f"{arguments.out}: cannot be written: {error.strerror}") from None
    return RAN
