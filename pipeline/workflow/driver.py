"""What the Snakemake process does apart from its rules: the checks before any job, and signals."""

import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from gridproof.pipeline.console.status import BAD_INPUT
from gridproof.pipeline.console.terminal import say
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.loop.runner import check_engine
from gridproof.pipeline.workflow.project import MAIN_CONFIG, Project

JOB_MODULE = "gridproof.pipeline.workflow.job"
STAMP = ".snakemake/gridproof-started"
LOCKS = Path(".snakemake/locks")
LOCK_REMEDY = (
    "gridproof: this folder is locked. If no other run is working here, the last one was killed and its "
    "lock is stale: run `gridproof run --unlock` (or `snakemake --unlock`), then the same command again. "
    "It carries on from the saved work."
)


def open_project(workflow: Any) -> Project:
    """Bad input ends the process here, since Snakemake would wrap an exception in a traceback."""
    try:
        if workflow.config_settings.config:
            raise InputError("--config is not read. Edit the config, or name another with --configfile.")
        project = _find_project(Path(workflow.basedir), workflow.overwrite_configfiles or [])
        if workflow.is_main_process:
            _check_engines(project)
    except InputError as error:
        say(f"gridproof: {error}")
        sys.exit(BAD_INPUT)
    if workflow.is_main_process:
        if any(LOCKS.glob("*.lock")) and "--unlock" not in sys.argv:
            say(LOCK_REMEDY)
        Path(STAMP).parent.mkdir(exist_ok=True)
        Path(STAMP).write_text(f"{time.time_ns()}\n")  # Snakemake overlooks a newer file with the old content
    return project


def _find_project(checkout: Path, chosen_files: list[Path]) -> Project:
    """Under `--directory`, a folder with no config of its own takes the checkout's."""
    borrows = not chosen_files and not MAIN_CONFIG.exists() and (checkout / MAIN_CONFIG).exists()
    here = Path.cwd()
    nearby = [file.relative_to(here) if file.is_relative_to(here) else file for file in chosen_files]
    return Project(checkout if borrows else Path(), nearby)


def _check_engines(project: Project) -> None:
    for name, instance in project.instances.items():
        if not project.is_solved(name):
            try:
                check_engine(instance)
            except InputError as error:
                raise InputError(f"{project.sources[name]}: {error}") from None


def pass_stop_signals_to_jobs() -> None:
    """Left alone, Snakemake would wait out each job's time limit. Our jobs save their work and stop."""
    for number in (signal.SIGINT, signal.SIGTERM):
        if callable(previous := signal.getsignal(number)):
            signal.signal(number, partial(_stop_jobs, previous))


def _stop_jobs(then: Callable[[int, Any], object], number: int, frame: Any) -> None:
    for process in psutil.Process(os.getpid()).children(recursive=True):
        with suppress(psutil.Error):
            if JOB_MODULE in process.cmdline():
                process.send_signal(number)
    then(number, frame)
