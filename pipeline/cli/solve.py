"""`gridproof solve`"""

import shlex
import sys
from argparse import Namespace

from gridproof.pipeline.answers import legal_answer
from gridproof.pipeline.cli.inputs import flagged_settings, instance_of
from gridproof.pipeline.cli.status import FAILED, RAN, killed_by
from gridproof.pipeline.cli.summary import summary
from gridproof.pipeline.cli.terminal import say, show
from gridproof.pipeline.interrupts import catching_signals
from gridproof.pipeline.loop.progress import Progress
from gridproof.pipeline.loop.runner import Options, solve
from gridproof.pipeline.storage import json_text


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
