"""Read and check the config and the records before any job starts, and define what the rules share."""

from pathlib import Path

from gridproof.pipeline.workflow import driver, publish, stages, workers
from gridproof.pipeline.workflow.job import Job
from gridproof.pipeline.workflow.project import result_file
from gridproof.pipeline.workflow.resources import EVERY_CORE, megabytes, minutes, thread_count

project = driver.open_project(workflow)


wildcard_constraints:
    name=project.name_pattern(),


def instance_of(wildcards):
    return project.instances[wildcards.name]


def force_unless(is_current, output):
    """An input function's value: no file, but a stale output is forced, as by `--forcerun`.

    Hashes stored with the outputs decide what is current. Snakemake's own comparison of `params` would be
    lost with .snakemake/, and would take the record of a failure for a success.
    """
    if not is_current and Path(output).exists():
        workflow.dag.forcefiles.add(Path(output).as_posix())
    return []


def force_if_stale(stage):
    return force_unless(stage.is_current(), stage.output)


def threads_of(wildcards):
    return thread_count(instance_of(wildcards), is_on_cluster=workflow.non_local_exec or workflow.remote_exec)


def job(wildcards, output, log, threads):
    name, instance = wildcards.name, instance_of(wildcards).without_presentation()
    part = int(wildcards.part) if "part" in wildcards.keys() else None
    kept = project.kept_parts_files(name)
    return Job(instance, project.command(name), Path(output[0]), Path(log[0]), part, threads, kept)


onstart:
    workers.stop_on_signal()
    driver.lift_default_rate_limit(workflow)


onsuccess:
    for warning in [*project.failures(), *project.unknown_names(), *publish.remarks()]:
        logger.warning(warning)
