"""Read and check the config and the records before any job starts, and define what the rules share."""

import os
import sys
from pathlib import Path

from gridproof.pipeline.workflow import driver

project = driver.open_project(workflow)

# A job stops when the Snakemake that started it is gone.
JOB = [sys.executable, "-P", "-m", driver.JOB_MODULE, "--parent", str(os.getpid())]


def again_unless(is_current):
    """An input that is newer than every output, and counts only when the output is stale.

    Snakemake's own memory of a job is lost with .snakemake/, and takes a failure record for a success.
    """
    return ancient(driver.STAMP) if is_current else driver.STAMP


onstart:
    driver.pass_stop_signals_to_jobs()


onsuccess:
    for warning in [*project.failures(), *project.unknown_names()]:
        logger.warning(warning)
