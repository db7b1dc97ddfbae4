"""What a job on an instance asks Snakemake, and through it a cluster, to reserve."""

import math

from gridproof.pipeline.instance import Instance

EVERY_CORE = 1024  # Snakemake cuts this down to `--cores`
THREADS_ON_A_CLUSTER = 8
MEGABYTES_BESIDE_THE_SEARCH = 1000
MINUTES_TO_START_AND_COMPILE = 5
# Well below the slowest search in records/runs/, on one thread.
POSITIONS_PER_SECOND = 100_000


def thread_count(instance: Instance, *, is_on_cluster: bool) -> int:
    """Parts and the rows of a sweep come in numbers, and finish sooner side by side."""
    if instance.settings.threads:
        return instance.settings.threads
    if instance.settings.parts > 1 or instance.sweep is not None:
        return 1
    return THREADS_ON_A_CLUSTER if is_on_cluster else EVERY_CORE


def megabytes(instance: Instance) -> int:
    return instance.settings.memory_limit_mb + MEGABYTES_BESIDE_THE_SEARCH


def minutes(instance: Instance, attempt: int = 1) -> int:
    """A later attempt only records that the first was killed."""
    settings = instance.settings
    seconds = settings.time_limit
    if settings.engine == "search" and settings.max_positions:  # such a run ignores the clock
        seconds = max(seconds, settings.max_positions / POSITIONS_PER_SECOND)
    return MINUTES_TO_START_AND_COMPILE + (math.ceil(seconds / 60) if attempt == 1 else 0)
