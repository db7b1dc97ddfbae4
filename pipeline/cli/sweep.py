"""Solving the members of a sweep side by side, one on each core."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, wait
from pathlib import Path
from typing import NamedTuple

from gridproof.pipeline.console.interrupts import SIGNALS, catching_signals
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.loop.progress import Progress
from gridproof.pipeline.loop.runner import Options, solve
from gridproof.pipeline.results.fields import Result
from gridproof.pipeline.workflow.stopping import stop_without


class Job(NamedTuple):
    member: Instance
    out: Path | None
    command: str


def solve_side_by_side(jobs: Sequence[Job], cores: int) -> list[Result | None]:
    """None for a member that was interrupted, or whose process was killed."""
    processes = min(cores, len(jobs))
    # A fork is safe and quick here, since no engine or thread has started yet.
    with ProcessPoolExecutor(processes, multiprocessing.get_context("fork"), _start, (os.getpid(),)) as pool:
        futures = [pool.submit(_solve, job, cores // processes) for job in jobs]
        try:
            wait(futures)
        except KeyboardInterrupt:
            for process in multiprocessing.active_children():
                process.terminate()
    return [None if isinstance(future.exception(), BrokenExecutor) else future.result() for future in futures]


def _start(parent: int) -> None:
    for number in SIGNALS:
        if callable(signal.getsignal(number)):  # between members there is nothing to save
            signal.signal(number, signal.SIG_DFL)
    stop_without(parent)


def _solve(job: Job, threads: int) -> Result:
    with catching_signals() as interruption:
        progress = Progress(sys.stderr, may_redraw=False)
        options = Options(
            job.out, threads=threads, command=job.command, progress=progress, interrupted=interruption
        )
        result = solve(job.member, options)
    if interruption.is_set():  # it has saved, and must not go on to the next member
        signal.raise_signal(signal.SIGTERM)
    return result
