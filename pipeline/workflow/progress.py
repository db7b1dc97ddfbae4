"""What the terminal shows while the workflow runs. The logs have the rest."""

import logging
import sys
from pathlib import Path
from typing import Any

from gridproof.pipeline.console.interrupts import Interruption
from gridproof.pipeline.console.terminal import say
from gridproof.pipeline.launcher.link import Link
from gridproof.pipeline.loop.ledger import Ledger
from gridproof.pipeline.loop.progress import ERASE_LINE, Progress, status_line

FIRST_REPORT_SECONDS, LONGEST_SILENCE = 5.0, 1200.0
SAID_BY_JOB_ERROR = ("RuleException:", "Exiting because a job", "WorkflowError:\nAt least one job")
UNMEASURED = "Benchmark: unable"  # solve.tsv says so itself

interruption = Interruption()
"""Whether Snakemake has been told to stop."""


class JobProgress(Progress):
    """Jobs share the terminal, so each reports in whole lines, and ever more seldom."""

    def __init__(self, label: str, parent: Link) -> None:
        super().__init__()
        self._label, self._parent, self._due = label, parent, FIRST_REPORT_SECONDS

    def show(self, ledger: Ledger) -> None:
        self.show_notes(ledger)
        if ledger.clock.elapsed >= self._due and (ledger.kept or not self.is_compiling):
            self._due = min(3 * ledger.clock.elapsed, ledger.clock.elapsed + LONGEST_SILENCE)
            self.say(f"{self._label}: {status_line(ledger, self.is_compiling)}")

    def say(self, message: str) -> None:
        say(message)  # into the job's log
        self._parent.send(message)


class BriefLog(logging.Filter):
    """For Snakemake's logger. Once it starts on the jobs, only its warnings and errors reach the terminal.

    Its own log file, in .snakemake/log/, stays whole.
    """

    def __init__(self, logger: logging.Logger) -> None:
        super().__init__()
        self.logger, self.has_started = logger, False

    def filter(self, record: logging.LogRecord) -> bool:
        if getattr(record, "event", None) == "workflow_started":
            self.has_started = True
            for handler in self.logger.handlers:
                if not isinstance(handler, logging.FileHandler):
                    handler.addFilter(_keep_brief)
        return "unrestricted shared filesystem" not in str(record.msg)


def say_in_place_of_count(message: str) -> None:
    erase_count()
    say(message)


def erase_count() -> None:
    _show_count("")


def _keep_brief(record: logging.LogRecord) -> bool:
    fields: dict[str, Any] = vars(record)
    if interruption.is_set():  # every job that stops counts as an error
        return False
    match fields.get("event"):
        case "run_info":
            jobs = ", ".join(
                f"{rule} {n}" for rule, n in fields["stats"].items() if rule not in ("all", "total")
            )
            say(f"Jobs to do: {jobs}")
        case "progress":
            _show_count(f"{fields['done']} of {fields['total']} jobs done")
        case "job_error":
            say_in_place_of_count(f"gridproof: the rule {fields['rule_name']} failed{_cause(fields['log'])}")
        case _ if record.levelno >= logging.WARNING:
            erase_count()
            return not str(record.msg).startswith((*SAID_BY_JOB_ERROR, UNMEASURED))
    return False


def _cause(logs: list[str]) -> str:
    has_log = logs and Path(logs[0]).exists()
    lines = Path(logs[0]).read_text("utf-8", errors="replace").splitlines() if has_log else []
    return f": {lines[-1]} (from {logs[0]})" if lines else ""


def _show_count(text: str) -> None:
    if sys.stderr.isatty():
        print(ERASE_LINE + text, end="", file=sys.stderr, flush=True)
