"""What Snakemake's process does before any job starts."""

import sys
from pathlib import Path
from typing import Any

from gridproof.pipeline.console.status import BAD_INPUT
from gridproof.pipeline.console.terminal import say
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.loop.runner import check_engine
from gridproof.pipeline.workflow.project import MAIN_CONFIG, Project

LOCKS = Path(".snakemake/locks")
LOCK_REMEDY = (
    "gridproof: this folder is locked. If no other run is working here, the last one was killed and its "
    "lock is stale: run `gridproof run --unlock` (or `snakemake --unlock`), then the same command again. "
    "It carries on from the saved work."
)


def open_project(workflow: Any) -> Project:
    """Bad input ends the process here, since Snakemake would wrap an exception in a traceback."""
    try:
        project = _find_project(workflow)
        if workflow.is_main_process:
            _check_engines(project)
    except InputError as error:
        say(f"gridproof: {error}")
        sys.exit(BAD_INPUT)
    if workflow.is_main_process and any(LOCKS.glob("*.lock")) and "--unlock" not in sys.argv:
        say(LOCK_REMEDY)
    return project


def _find_project(workflow: Any) -> Project:
    """Under `--directory`, a folder with no config of its own takes the checkout's."""
    checkout, chosen_files = Path(workflow.basedir), workflow.overwrite_configfiles or []
    borrows = not chosen_files and not MAIN_CONFIG.exists() and (checkout / MAIN_CONFIG).exists()
    here = Path.cwd()
    nearby = [file.relative_to(here) if file.is_relative_to(here) else file for file in chosen_files]
    return Project(checkout if borrows else Path(), nearby, workflow.config_settings.config)


def _check_engines(project: Project) -> None:
    for name, instance in project.instances.items():
        if not project.is_solved(name):
            try:
                check_engine(instance)
            except InputError as error:
                raise InputError(f"{project.sources[name]}: {error}") from None


def lift_default_rate_limit(workflow: Any) -> None:
    """No run starts 100 jobs a second, but the limit is costly, and no option turns it off.

    Under it, each job that ends leaves a timer that wakes Snakemake's scheduler once a second from then on.
    """
    limiter = workflow.scheduler.job_rate_limiter
    if limiter and (limiter.max_jobs, limiter.timespan) == (100, 1):
        workflow.scheduler.job_rate_limiter = None
