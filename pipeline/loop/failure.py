"""An exception in one line."""

import traceback
from pathlib import Path

from gridproof.pipeline.errors import GridproofError


def describe_failure(error: BaseException) -> str:
    """Our own errors and the system's explain themselves. Any other is a bug, so say where it arose."""
    if isinstance(error, GridproofError | OSError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory"
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({Path(place.filename).name}, line {place.lineno})"
