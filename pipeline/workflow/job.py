"""The program that the rules run. All but `site` read their instance, as JSON, from standard input."""

import json
import os
import signal
import sys
import threading
import time
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

import psutil

from gridproof.pipeline.config import build_instance
from gridproof.pipeline.console.interrupts import SIGNALS, Interruption, catching_signals
from gridproof.pipeline.console.status import FAILED, RAN, killed_by
from gridproof.pipeline.console.summary import headline
from gridproof.pipeline.console.terminal import say
from gridproof.pipeline.engines.contract import Part
from gridproof.pipeline.errors import GridproofError
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.loop.progress import Progress
from gridproof.pipeline.loop.runner import Options, record_failure, solve
from gridproof.pipeline.storage import write_json
from gridproof.pipeline.workflow.merge import merge_parts
from gridproof.pipeline.workflow.project import Project
from gridproof.pipeline.workflow.publish import publish

PARENT_POLL_SECONDS = 0.2


def main() -> int:
    arguments = _parser().parse_args()
    with catching_signals() as interruption:
        try:
            threading.Thread(target=_stop_without, args=[arguments.parent], daemon=True).start()
            status: int = arguments.action(arguments, interruption)
        except KeyboardInterrupt:
            interruption.set()
        except (GridproofError, OSError) as error:
            say(f"gridproof: {error}")
            return FAILED
    return killed_by(interruption.signal_number) if interruption.is_set() else status


def _parser() -> ArgumentParser:
    parser = ArgumentParser()
    parser.add_argument("--parent", type=int, required=True)
    actions = parser.add_subparsers(required=True)
    for name, action in {"solve": _solve, "merge": _merge, "record-failure": _record_failure}.items():
        job = actions.add_parser(name)
        job.set_defaults(action=action)
        job.add_argument("output", type=Path)
        job.add_argument("--name", required=True)
        job.add_argument("--command", required=True)
        job.add_argument("--threads", type=int)
        job.add_argument("--part", type=int)
        job.add_argument("--status", type=int)
    site = actions.add_parser("site")
    site.set_defaults(action=_site)
    site.add_argument("--home", type=Path, required=True)
    site.add_argument("--configs", type=Path, nargs="*", required=True)
    return parser


def _stop_without(parent: int) -> None:
    """After `kill -9` of Snakemake, nothing else would stop this job."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(PARENT_POLL_SECONDS)
    os.kill(os.getpid(), signal.SIGTERM)


def _instance(arguments: Namespace) -> Instance:
    return build_instance(json.load(sys.stdin), arguments.name)


def _options(arguments: Namespace, instance: Instance, interruption: Interruption) -> Options:
    return Options(
        out=arguments.output.parent,
        part=Part() if arguments.part is None else Part(arguments.part, instance.settings.parts),
        threads=arguments.threads,
        command=arguments.command,
        progress=Progress(sys.stderr, may_redraw=False),  # jobs share the terminal
        interrupted=interruption,
    )


def _solve(arguments: Namespace, interruption: Interruption) -> int:
    instance = _instance(arguments)
    result = solve(instance, _options(arguments, instance, interruption))
    say(headline(result) + ("" if arguments.part is None else f", within part {arguments.part}"))
    return RAN if arguments.output.exists() else FAILED  # a full disk may leave no result at all


def _merge(arguments: Namespace, _: Interruption) -> int:
    result = merge_parts(_instance(arguments), arguments.output.parent)
    write_json(arguments.output, result | {"command": arguments.command})
    say(headline(result))
    return RAN


def _record_failure(arguments: Namespace, interruption: Interruption) -> int:
    status: int = arguments.status
    if status in map(killed_by, SIGNALS):  # the user stopped it
        return status
    number = status - killed_by(0)
    ending = (
        f"signal {number} ({signal.strsignal(number)})" if 0 < number < signal.NSIG else f"status {status}"
    )
    instance = _instance(arguments)
    record_failure(instance, _options(arguments, instance, interruption), f"The job ended with {ending}.")
    return RAN if arguments.output.exists() else FAILED


def _site(arguments: Namespace, _: Interruption) -> int:
    publish(Project(arguments.home, arguments.configs))
    return RAN


if __name__ == "__main__":
    sys.exit(main())
