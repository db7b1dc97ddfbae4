"""Solving the members of a sweep side by side, one on each core."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple, cast

from gridproof.pipeline.console.terminal import say
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.launcher.child import ChildEndedError, ChildStoppedError, Pool
from gridproof.pipeline.launcher.link import SECONDS_PER_WAIT, Link
from gridproof.pipeline.launcher.parent import Parent
from gridproof.pipeline.loop.progress import Progress
from gridproof.pipeline.loop.runner import Options, solve
from gridproof.pipeline.results.fields import Result


class Job(NamedTuple):
    member: Instance
    out: Path | None
    command: str


def solve_side_by_side(jobs: Sequence[Job], cores: int) -> list[Result | None]:
    """None for a member that an interruption left out, or whose process was killed."""
    pool, processes = Pool(), min(cores, len(jobs))
    with closing(pool), ThreadPoolExecutor(processes) as threads:
        futures = [threads.submit(_result, pool, job, cores // processes) for job in jobs]
        with suppress(KeyboardInterrupt):
            while wait(futures, SECONDS_PER_WAIT).not_done:
                pass
        pool.stop()
    return [future.result() for future in futures]


def _result(pool: Pool, job: Job, threads: int) -> Result | None:
    try:
        return cast(Result, pool.call(_solve, job, threads))
    except ChildEndedError as error:
        if not isinstance(error, ChildStoppedError):
            say(f"{job.member.name}: {error}")
        return None


def _solve(parent: Parent, job: Job, threads: int) -> Result:
    progress = RelayedProgress(parent)
    options = Options(
        job.out, threads=threads, command=job.command, progress=progress, interrupted=parent.interruption
    )
    return solve(job.member, options)


class RelayedProgress(Progress):
    def __init__(self, parent: Link) -> None:
        super().__init__()
        self._parent = parent

    def say(self, message: str) -> None:
        self._parent.send(message)
