"""Jobs save their work and stop when Snakemake is told to stop, and when it is killed."""

import multiprocessing
import os
import signal
import threading
import time
from contextlib import suppress

import psutil

from gridproof.pipeline.console.interrupts import SIGNALS, Interruption

JOB_MODULE = "gridproof.pipeline.workflow.job"
PARENT_POLL_SECONDS = 0.2

interruption = Interruption()
"""In Snakemake's process: whether it has been told to stop."""


def stop_jobs_on_signal() -> None:
    """Snakemake's own handlers start no further job, but would wait out the time limit of each running one.

    They stay in place: Python also writes the number of every handled signal to this pipe.
    """
    listening, telling = os.pipe()
    os.set_blocking(telling, False)
    signal.set_wakeup_fd(telling)
    threading.Thread(target=_relay_signals, args=[listening], daemon=True).start()


def _relay_signals(pipe: int) -> None:
    while numbers := os.read(pipe, 1):
        if numbers[0] in SIGNALS:
            interruption.signal_number = numbers[0]
            interruption.set()
            _stop_jobs()


def _stop_jobs() -> None:
    for worker in multiprocessing.active_children():
        worker.terminate()
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if JOB_MODULE in process.cmdline():
                process.terminate()


def stop_without(parent: int) -> None:
    """In a job's process: after `kill -9` of Snakemake, nothing else would stop it."""
    threading.Thread(target=_wait_and_stop, args=[parent], daemon=True).start()


def _wait_and_stop(parent: int) -> None:
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(PARENT_POLL_SECONDS)
    os.kill(os.getpid(), signal.SIGTERM)
