"""The three ways in which this package compiles a function.

None of them allocates, so all go without Numba's reference counts, which would take most of the time.
"""

from collections.abc import Callable
from typing import TypeVar, cast

from numba import njit
from numba.extending import register_jitable

from gridproof.pipeline.engines.source_stamp import stamped

Function = TypeVar("Function", bound=Callable[..., object])

OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Called from Python, on any thread."""
    return cast(Function, njit(cache=True, nogil=True, **OPTIONS)(stamped(function)))


def inner(function: Function) -> Function:
    """Compiled into the kernels that call it. Called from Python, it runs as plain Python."""
    return cast(Function, register_jitable(forceinline=True, **OPTIONS)(function))


def pasted(function: Function) -> Function:
    """Pasted into its callers: without reference counts, that is the only way to return a view."""
    return cast(Function, njit(inline="always")(function))
