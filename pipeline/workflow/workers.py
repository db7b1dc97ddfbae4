"""The processes that do the rules' work.

Starting Python and loading matplotlib take several times as long as drawing one answer. Snakemake can
batch jobs only on a cluster, so the small rules hand their work to a process that is warm already.
"""

import signal
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

from gridproof.pipeline.console.interrupts import heeded_signals
from gridproof.pipeline.console.terminal import say
from gridproof.pipeline.errors import GridproofError
from gridproof.pipeline.launcher.child import ChildEndedError, Pool
from gridproof.pipeline.loop.failure import describe_failure
from gridproof.pipeline.workflow.progress import FIRST_REPORT_SECONDS, interruption, say_in_place_of_count

pool = Pool()


def call(log: str, function: Callable[..., object], *arguments: object, if_slow: str = "") -> None:
    """What the function prints goes to the log. After a failure, the log's last line is the cause."""
    announcement = threading.Timer(FIRST_REPORT_SECONDS, say_in_place_of_count, [if_slow])
    if if_slow:
        announcement.start()
    try:
        pool.call(_call_with_log, Path(log), partial(function, *arguments))
    except ChildEndedError as error:
        with Path(log).open("a", encoding="utf-8") as file:
            print(error, file=file)
        raise
    finally:
        announcement.cancel()


def _call_with_log(_parent: object, log: Path, function: Callable[[], object]) -> None:
    with logging_to(log):
        function()


@contextmanager
def logging_to(log: Path) -> Iterator[None]:
    with log.open("a", buffering=1, encoding="utf-8") as file, redirect_stdout(file), redirect_stderr(file):
        try:
            yield
        except Exception as error:
            if not isinstance(error, GridproofError | OSError):
                traceback.print_exc()
            say(describe_failure(error))
            raise


def stop_on_signal() -> None:
    """Snakemake's own handlers start no further job, but would wait out the time limits of running ones."""
    for number in heeded_signals():
        signal.signal(number, partial(_stop, signal.getsignal(number)))


def _stop(snakemakes_handler: Any, number: int, frame: Any) -> None:
    if not interruption.is_set():
        interruption.signal_number = number
        interruption.set()
        pool.stop()
        (snakemakes_handler if callable(snakemakes_handler) else signal.default_int_handler)(number, frame)
