"""How `memory_limit_mb` is divided. The loop watches the total, and stops a solver that would pass it."""

from gridproof.pipeline.settings import Settings

# Python with NumPy, Numba and a loaded kernel, before any table is made.
BASE_MEGABYTES = 200


def search_bytes(settings: Settings) -> int:
    """Under `auto`, half of what is left is for the solvers' processes."""
    limit = settings.memory_limit_mb
    spare = max(limit - BASE_MEGABYTES, limit / 10)  # the run says when the limit is too low to hold
    shares_with_solvers = settings.engine == "auto" and settings.parts == 1
    return int(spare * 2**20 / (2 if shares_with_solvers else 1))
