"""The `gridproof` command. Each command is a module here with `add_arguments` and `main`."""

import gc
import os
import signal
import sys
from collections.abc import Sequence

from gridproof.pipeline.cli.parser import parse
from gridproof.pipeline.console.status import BAD_INPUT, FAILED, PIPE_CLOSED, killed_by
from gridproof.pipeline.console.terminal import say
from gridproof.pipeline.errors import GridproofError, InputError
from gridproof.pipeline.launcher.system import prepare_console


def main(argv: Sequence[str] | None = None) -> int:
    prepare_console()
    try:
        arguments = parse(sys.argv[1:] if argv is None else [*argv])
        status: int = arguments.main(arguments)
        sys.stdout.flush()
        gc.freeze()  # at exit, collecting Numba's objects would take longer than a small search
        return status
    except KeyboardInterrupt:
        say("gridproof: interrupted")
        return killed_by(signal.SIGINT)
    except BrokenPipeError:  # as under `| head`; Python would complain again when it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except (GridproofError, OSError) as error:
        say(f"gridproof: {error}")
        return BAD_INPUT if isinstance(error, InputError) else FAILED
