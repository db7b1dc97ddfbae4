"""`gridproof solve`"""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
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
from gridproof.pipeline.console.interrupts import Interruption, catching_signals
from gridproof.pipeline.console.status import FAILED, RAN, killed_by
from gridproof.pipeline.console.summary import summary
from gridproof.pipeline.console.sweeps import sweep_csv, sweep_table
from gridproof.pipeline.console.terminal import say, show
from gridproof.pipeline.engines.threads import usable_threads
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.jit.watching import cache_folder
from gridproof.pipeline.launcher.system import command_line
from gridproof.pipeline.loop.progress import Progress
from gridproof.pipeline.loop.runner import Options, solve
from gridproof.pipeline.results.fields import RESULT_FILE, Result
from gridproof.pipeline.storage import json_text, write_atomically
from gridproof.pipeline.workbench.opening import can_be_opened

LAST_RESULT_FILE = "last-result.json"


def add_arguments(parser: ArgumentParser) -> None:
    add_instance(parser)
    add_settings(parser)
    parser.add_argument(
        "--start-from", type=Path, metavar="FILE", help=f"an answer to improve: {ANSWER_HELP}"
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help="save here, and carry on from what is here")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the result as JSON")
    form.add_argument("--csv", action="store_true", help="print a row of figures for each member of a sweep")


def main(arguments: Namespace) -> int:
    members = load_sweep(arguments.file, arguments.instance)
    with catching_signals() as interruption:
        results = _solve_sweep(arguments, members) if members else [_solve_one(arguments, interruption)]
    if interruption.is_set() and any(
        not result or result["stopped_by"] == "interrupted" for result in results
    ):
        say("Interrupted." + (" The same command carries on from here." if arguments.out else ""))
        return killed_by(interruption.signal_number)
    return RAN if all(result and "error" not in result for result in results) else FAILED


def _solve_one(arguments: Namespace, interruption: Interruption) -> Result:
    instance = instance_of(arguments)
    starts = [legal_answer(instance, arguments.start_from)] if arguments.start_from else []
    command, progress = _command(arguments, arguments.instance), Progress(sys.stderr)
    result = solve(
        instance, Options(arguments.out, starts, command=command, progress=progress, interrupted=interruption)
    )
    if arguments.json or arguments.csv:
        show(json_text(result) if arguments.json else sweep_csv([instance], [result]))
        return result
    show(summary(instance, result))
    if result["answers"] and "error" not in result and can_be_opened(instance.puzzle.describe()):
        sys.stdout.flush()
        _invite_to_editor(result, arguments.out)
    return result


def _invite_to_editor(result: Result, out: Path | None) -> None:
    """With no `--out`, the result waits in the cache until the next one replaces it."""
    file = out / RESULT_FILE if out else cache_folder() / LAST_RESULT_FILE
    with suppress(OSError):
        if out is None:
            file.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(file, json_text(result), is_shared=True)
        say(f"To open it in the editor: {command_line(['gridproof', 'edit', file])}")


def _solve_sweep(arguments: Namespace, members: list[Instance]) -> list[Result | None]:
    """Each member has the whole time limit, and a folder of its own under `--out`."""
    from gridproof.pipeline.cli.sweep import Job, solve_side_by_side  # thread pools are slow to load

    if arguments.start_from:
        raise InputError("--start-from is for one instance; name a member of the sweep with --instance")
    members = [with_settings(member, flagged_settings(arguments)) for member in members]
    jobs = [
        Job(one, arguments.out and arguments.out / one.name, _command(arguments, one.name)) for one in members
    ]
    results = solve_side_by_side(jobs, usable_threads(members[0].settings))
    table = sweep_csv if arguments.csv else sweep_table
    show(json_text(list(filter(None, results))) if arguments.json else table(members, results))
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
    return command_line(words)
