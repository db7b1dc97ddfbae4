"""`gridproof solve`"""

import shlex
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gridproof.pipeline.audit.legal import legal_answer
from gridproof.pipeline.cli.inputs import (
    ANSWER_HELP,
    add_instance,
    add_settings,
    flagged_settings,
    instance_of,
)
from gridproof.pipeline.config import load_sweep, with_settings
from gridproof.pipeline.console.interrupts import catching_signals
from gridproof.pipeline.console.status import FAILED, RAN, killed_by
from gridproof.pipeline.console.summary import summary, sweep_table
from gridproof.pipeline.console.terminal import say, show
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.loop.progress import Progress
from gridproof.pipeline.loop.runner import Options, solve
from gridproof.pipeline.results.fields import Result
from gridproof.pipeline.storage import json_text
from gridproof.pipeline.workbench.links import invitation


def add_arguments(parser: ArgumentParser) -> None:
    add_instance(parser)
    add_settings(parser)
    parser.add_argument(
        "--start-from", type=Path, metavar="FILE", help=f"an answer to improve: {ANSWER_HELP}"
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help="save here, and carry on from what is here")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def main(arguments: Namespace) -> int:
    members = load_sweep(arguments.file, arguments.instance)
    with catching_signals() as interruption:
        options = Options(progress=Progress(sys.stderr), interrupted=interruption)
        results = _solve_sweep(arguments, members, options) if members else [_solve_one(arguments, options)]
    if interruption.is_set() and (members or results[0]["stopped_by"] == "interrupted"):
        say("Interrupted." + (" The same command carries on from here." if arguments.out else ""))
        return killed_by(interruption.signal_number)
    return FAILED if any("error" in result for result in results) else RAN


def _solve_one(arguments: Namespace, options: Options) -> Result:
    instance = instance_of(arguments)
    starts = [legal_answer(instance, arguments.start_from)] if arguments.start_from else []
    command = _command(arguments, arguments.instance)
    result = solve(instance, replace(options, out=arguments.out, starts=starts, command=command))
    show(json_text(result) if arguments.json else summary(instance, result))
    if not arguments.json and (link := invitation(instance.puzzle, result)):
        say(link)
    return result


def _solve_sweep(arguments: Namespace, members: list[Instance], options: Options) -> list[Result]:
    """Each member has the whole time limit, and a folder of its own under `--out`."""
    if arguments.start_from:
        raise InputError(
            "--start-from takes an answer to one instance; name a member of the sweep with --instance"
        )
    results: list[Result] = []
    with suppress(KeyboardInterrupt):  # the table still shows what was done
        for member in members:
            if options.interrupted.is_set():
                break
            own = replace(
                options,
                out=arguments.out and arguments.out / member.name,
                command=_command(arguments, member.name),
            )
            results.append(solve(with_settings(member, flagged_settings(arguments)), own))
    show(json_text(results) if arguments.json else sweep_table(members, results))
    return results


def _command(arguments: Namespace, name: str | None) -> str:
    flags = {
        "instance": name,
        **flagged_settings(arguments),
        "start_from": arguments.start_from,
    }
    words = ["gridproof", "solve", str(arguments.file)]
    for key, value in flags.items():
        if value is not None:
            words += ["--" + key.replace("_", "-"), str(value)]
    return shlex.join(words)
