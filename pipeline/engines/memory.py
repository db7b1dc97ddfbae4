"""How `memory_limit_mb` is divided. The loop watches the total, and stops a solver that would pass it."""

from gridproof.pipeline.settings import Settings

# Python with NumPy, Numba and a loaded kernel, before any table is made.
BASE_MEGABYTES = 200


def search_megabytes(settings: Settings) -> int:
    """Under `auto`, half of what is left is for the solvers' processes."""
    limit = settings.memory_limit_mb
    if limit <= BASE_MEGABYTES:  # it cannot hold, which the run says; the tables still keep within it
        return max(1, limit // 10)
    spare = limit - BASE_MEGABYTES
    shares_with_solvers = settings.engine == "auto" and settings.parts == 1
    return max(1, spare // 2 if shares_with_solvers else spare)
