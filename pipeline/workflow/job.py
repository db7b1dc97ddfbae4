"""The jobs of the rules in solve.smk. One that dies leaves a record of its failure, since a failed job would
hold back the whole site."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from gridproof.pipeline.console.summary import summary
from gridproof.pipeline.console.terminal import say
from gridproof.pipeline.engines.contract import Part
from gridproof.pipeline.errors import EngineError, GridproofError
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.launcher.child import Child, ChildStoppedError, confined
from gridproof.pipeline.launcher.parent import Parent
from gridproof.pipeline.loop.failure import describe_failure
from gridproof.pipeline.loop.runner import Options, record_failure, solve
from gridproof.pipeline.results.fields import Result
from gridproof.pipeline.workflow.merge import merge_and_save
from gridproof.pipeline.workflow.progress import JobProgress, say_in_place_of_count
from gridproof.pipeline.workflow.table import outcome
from gridproof.pipeline.workflow.workers import logging_to, pool

KILLED_FROM_OUTSIDE = "The job was killed from outside, as a cluster does at its limit of time or memory."

Action = Callable[[Instance, Options], Result]


@dataclass(frozen=True)
class Job:
    """Its methods run in Snakemake's process, and the functions below in a child."""

    instance: Instance
    command: str
    output: Path
    log: Path
    part: int | None
    threads: int
    kept_files: list[str]  # the file of the instance's kept parts, if there is one

    def solve(self, attempt: int, temporary_folder: str) -> None:
        """In a new process, so that the time and memory measured are this job's alone."""
        from snakemake.benchmark import benchmarked, write_benchmark_records  # no child needs Snakemake

        if attempt > 1:
            self._fail(KILLED_FROM_OUTSIDE)
            return
        with (
            pool.lent(confined(self.threads, temporary_folder)) as child,
            benchmarked(child.pid) as measurement,
        ):
            self._attempt(child, solve)
        write_benchmark_records([measurement], str(self.log.with_suffix(".tsv")), False)

    def merge(self) -> None:
        with pool.lent() as child:
            self._attempt(child, _merge)

    def _attempt(self, child: Child, action: Action) -> None:
        try:
            child.call(_work, self, action, on_message=say_in_place_of_count)
        except ChildStoppedError:
            raise
        except GridproofError as error:
            self._fail(f"The job failed: {error}")

    def _fail(self, cause: str) -> None:
        pool.call(_work, self, partial(record_failure, cause=cause), on_message=say_in_place_of_count)


def _work(parent: Parent, job: Job, action: Action) -> None:
    label = job.instance.name + ("" if job.part is None else f", part {job.part}")
    options = Options(
        out=job.output.parent,
        part=Part() if job.part is None else Part(job.part, job.instance.settings.parts),
        kept_parts=Path(job.kept_files[0]) if job.kept_files else None,
        threads=job.threads,
        command=job.command,
        progress=JobProgress(label, parent),
        interrupted=parent.interruption,
    )
    with logging_to(job.log):
        result = action(job.instance, options)
        say(summary(job.instance, result))
        options.progress.say(f"{label}: {outcome(result)}")
        if parent.interruption.is_set():
            raise KeyboardInterrupt
        if not job.output.exists():  # as on a full disk
            raise GridproofError(result.get("error", f"{job.output} could not be written"))


def _merge(instance: Instance, options: Options) -> Result:
    assert options.out and options.command
    try:
        return merge_and_save(
            instance, options.out, options.kept_parts, options.command, options.progress.say
        )
    except (EngineError, LookupError, TypeError, ValueError) as error:
        cause = f"A part's result is damaged, so delete it: {describe_failure(error)}"
        return record_failure(instance, options, cause)
