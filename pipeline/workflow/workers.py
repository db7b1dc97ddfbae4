"""Processes that each do many small jobs in turn.

Starting Python and loading matplotlib take several times as long as drawing one answer. Snakemake can
batch jobs only on a cluster, so the small rules hand their work to a process that is warm already.
"""

import multiprocessing
import os
import signal
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from queue import Empty, SimpleQueue

from gridproof.pipeline.console.interrupts import catching_signals
from gridproof.pipeline.console.terminal import say
from gridproof.pipeline.errors import GridproofError
from gridproof.pipeline.loop.failure import describe_failure
from gridproof.pipeline.workflow.stopping import stop_without


class Workers:
    """Each is an executor of its own, so that one that dies takes no other job with it."""

    def __init__(self) -> None:
        self._idle: SimpleQueue[ProcessPoolExecutor] = SimpleQueue()

    def call(self, log: str, function: Callable[..., object], *arguments: object) -> None:
        """What the function prints goes to the log. After a failure, the log's last line is the cause."""
        worker = self._take()
        try:
            worker.submit(_call_with_log, Path(log), function, arguments).result()
        except BrokenExecutor:
            with Path(log).open("a") as file:
                print("its process was killed", file=file)
            raise GridproofError("the job's process was killed") from None
        self._idle.put(worker)

    def _take(self) -> ProcessPoolExecutor:
        try:
            return self._idle.get_nowait()
        except Empty:
            return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start, (os.getpid(),))


def _start(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # an idle worker ends without a traceback
    stop_without(parent)


def _call_with_log(log: Path, function: Callable[..., object], arguments: tuple[object, ...]) -> None:
    with log.open("w", buffering=1, encoding="utf-8") as file, redirect_stdout(file), redirect_stderr(file):
        try:
            with catching_signals():
                function(*arguments)
        except KeyboardInterrupt:  # the function has tidied up
            signal.raise_signal(signal.SIGTERM)
        except Exception as error:
            if not isinstance(error, GridproofError | OSError):
                traceback.print_exc()
            say(describe_failure(error))
            raise
