"""The program that solves or merges for the rules in solve.smk. It reads its instance from standard input.

Standard output is the user's terminal, and standard error is the job's log.
"""

import json
import signal
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gridproof.pipeline.config import build_instance
from gridproof.pipeline.console.interrupts import SIGNALS, Interruption, catching_signals
from gridproof.pipeline.console.status import FAILED, RAN, killed_by
from gridproof.pipeline.console.summary import summary
from gridproof.pipeline.console.terminal import say
from gridproof.pipeline.engines.contract import Part
from gridproof.pipeline.errors import EngineError, GridproofError
from gridproof.pipeline.loop.failure import describe_failure
from gridproof.pipeline.loop.runner import Options, record_failure, solve
from gridproof.pipeline.records.kept_parts import load_parts
from gridproof.pipeline.results.fields import Result
from gridproof.pipeline.storage import write_json
from gridproof.pipeline.workflow.merge import merge_parts
from gridproof.pipeline.workflow.progress import JobProgress
from gridproof.pipeline.workflow.stopping import stop_without
from gridproof.pipeline.workflow.table import outcome

KILLED_FROM_OUTSIDE = "The job was killed from outside, as a cluster does at its limit of time or memory."


class Job:
    def __init__(self, arguments: Namespace, interruption: Interruption) -> None:
        self.arguments = arguments
        self.instance = build_instance(json.load(sys.stdin), arguments.name)
        self.label = arguments.name + ("" if arguments.part is None else f", part {arguments.part}")
        self.options = Options(
            out=arguments.output.parent,
            part=Part() if arguments.part is None else Part(arguments.part, self.instance.settings.parts),
            threads=arguments.threads,
            command=arguments.command,
            progress=JobProgress(self.label),
            interrupted=interruption,
        )

    def solve(self) -> int:
        if self.arguments.attempt > 1:
            return self._fail(KILLED_FROM_OUTSIDE)
        return self._end(solve(self.instance, self.options))

    def merge(self) -> int:
        kept = load_parts(self.arguments.kept, self.instance) if self.arguments.kept else {}
        try:
            result = merge_parts(self.instance, self.arguments.output.parent, kept)
        except (EngineError, LookupError, TypeError, ValueError) as error:
            return self._fail(f"A part's result is damaged, so delete it: {describe_failure(error)}")
        write_json(self.arguments.output, result | {"command": self.arguments.command})
        return self._end(result)

    def record_failure(self) -> int:
        status: int = self.arguments.status
        if status in map(killed_by, SIGNALS):  # it was told to stop
            return status
        number = status - killed_by(0)
        is_signal = 0 < number < signal.NSIG
        ending = f"signal {number} ({signal.strsignal(number)})" if is_signal else f"status {status}"
        return self._fail(f"The job ended with {ending}.")

    def _fail(self, cause: str) -> int:
        return self._end(record_failure(self.instance, self.options, cause))

    def _end(self, result: Result) -> int:
        say(summary(self.instance, result))
        self.options.progress.say(f"{self.label}: {outcome(result)}")
        return RAN if self.arguments.output.exists() else FAILED  # a full disk may leave no result at all


ACTIONS = {"solve": Job.solve, "merge": Job.merge, "record-failure": Job.record_failure}


def main() -> int:
    arguments = _parser().parse_args()
    with catching_signals() as interruption:
        try:
            stop_without(arguments.parent)
            status = ACTIONS[arguments.action](Job(arguments, interruption))
        except KeyboardInterrupt:
            interruption.set()
        except (GridproofError, OSError) as error:
            say(str(error))
            return FAILED
    return killed_by(interruption.signal_number) if interruption.is_set() else status


def _parser() -> ArgumentParser:
    parser = ArgumentParser()
    parser.add_argument("action", choices=ACTIONS)
    parser.add_argument("output", type=Path)
    parser.add_argument("--parent", type=int, required=True, help="Snakemake's process")
    parser.add_argument("--name", required=True)
    parser.add_argument("--command", required=True, help="how a user would repeat the run")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--part", type=int)
    parser.add_argument("--attempt", type=int, default=1)
    parser.add_argument("--kept", type=Path, nargs="?", help="the file of kept parts")
    parser.add_argument("--status", type=int, help="the exit status of the job that died")
    return parser


if __name__ == "__main__":
    sys.exit(main())
