"""Read and check the config and the records before any job starts, and define what the rules share."""

import os
import sys
from pathlib import Path

from gridproof.pipeline.workflow import driver, publish, stages, stopping
from gridproof.pipeline.workflow.project import result_file
from gridproof.pipeline.workflow.resources import EVERY_CORE, megabytes, minutes, thread_count
from gridproof.pipeline.workflow.workers import Workers

project = driver.open_project(workflow)
workers = Workers()

JOB = [sys.executable, "-P", "-m", stopping.JOB_MODULE, "--parent", str(os.getpid())]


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
        workflow.dag.forcefiles.add(str(output))
    return []


def force_if_stale(stage):
    return force_unless(stage.is_current(), stage.output)


def threads_of(wildcards):
    return thread_count(instance_of(wildcards), is_on_cluster=workflow.non_local_exec or workflow.remote_exec)


def job(action, extra=""):
    """A job that dies leaves a record of its failure, since a failed job would hold back the whole site.

    Its progress goes to the terminal through standard output, and everything goes to the log.
    """
    arguments = (
        f"{{output:q}} --name={{wildcards.name:q}} {extra} --threads {{threads}} "
        "--command={params.command:q} <<< {params.instance:q} >&2 2>> {log:q}"
    )
    return f"{{params.job:q}} {action} {arguments} || {{params.job:q}} record-failure --status $? {arguments}"


onstart:
    stopping.stop_jobs_on_signal()
    driver.lift_default_rate_limit(workflow)


onsuccess:
    for warning in [*project.failures(), *project.unknown_names()]:
        logger.warning(warning)
