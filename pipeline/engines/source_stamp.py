"""Numba checks a cached kernel against its own file only, and so misses a change in what the kernel calls."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


def stamped(function: Function) -> Function:
    """Name a kernel, and so its cache file, after all the source in its folder."""
    function.__qualname__ += "_" + _digest(Path(function.__code__.co_filename).parent)
    return function


@cache
def _digest(folder: Path) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(folder.glob("*.py")))).hexdigest()[
        :12
    ]
