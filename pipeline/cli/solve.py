"""`gridproof solve`"""

import shlex
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gridproof.pipeline.audit.legal import legal_answer
from gridproof.pipeline.cli.inputs import (
    ANSWER_HELP,
    add_instance,
    add_settings,
    flagged_settings,
    instance_of,
)
from gridproof.pipeline.console.interrupts import catching_signals
from gridproof.pipeline.console.status import FAILED, RAN, killed_by
from gridproof.pipeline.console.summary import summary
from gridproof.pipeline.console.terminal import say, show
from gridproof.pipeline.loop.progress import Progress
from gridproof.pipeline.loop.runner import Options, solve
from gridproof.pipeline.storage import json_text


def add_arguments(parser: ArgumentParser) -> None:
    add_instance(parser)
    add_settings(parser)
    parser.add_argument(
        "--start-from", type=Path, metavar="FILE", help=f"an answer to improve: {ANSWER_HELP}"
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help="save here, and carry on from what is here")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def main(arguments: Namespace) -> int:
    instance = instance_of(arguments)
    starts = [legal_answer(instance, arguments.start_from)] if arguments.start_from else []
    with catching_signals() as interruption:
        options = Options(
            arguments.out,
            starts,
            command=_command(arguments),
            progress=Progress(sys.stderr),
            interrupted=interruption,
        )
        result = solve(instance, options)
    show(json_text(result) if arguments.json else summary(instance, result))
    if result["stopped_by"] == "interrupted":
        say("Interrupted." + (" The same command carries on from here." if arguments.out else ""))
        return killed_by(interruption.signal_number)
    return FAILED if "error" in result else RAN


def _command(arguments: Namespace) -> str:
    flags = {
        "instance": arguments.instance,
        **flagged_settings(arguments),
        "start_from": arguments.start_from,
    }
    words = ["gridproof", "solve", str(arguments.file)]
    for key, value in flags.items():
        if value is not None:
            words += ["--" + key.replace("_", "-"), str(value)]
    return shlex.join(words)
