"""What a job on an instance asks Snakemake, and through it a cluster, to reserve."""

import math

from gridproof.pipeline.instance import Instance

EVERY_CORE = 1024  # Snakemake cuts this down to `--cores` or `--max-threads`
MEGABYTES_BESIDE_THE_SEARCH = 1000
MINUTES_TO_START_AND_COMPILE = 5


def thread_count(instance: Instance) -> int:
    """Parts and the rows of a sweep come in numbers, and finish sooner side by side."""
    is_one_of_many = instance.settings.parts > 1 or instance.sweep is not None
    return instance.settings.threads or (1 if is_one_of_many else EVERY_CORE)


def megabytes(instance: Instance) -> int:
    return instance.settings.memory_limit_mb + MEGABYTES_BESIDE_THE_SEARCH


def minutes(instance: Instance) -> int:
    return math.ceil(instance.settings.time_limit / 60) + MINUTES_TO_START_AND_COMPILE
