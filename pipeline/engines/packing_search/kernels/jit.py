"""How the kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

from gridproof.pipeline.engines.source_stamp import stamped

Function = TypeVar("Function", bound=Callable[..., Any])

# Without the runtime there is no reference counting, which would otherwise cost more than the work.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "fastmath": {"contract", "reassoc", "nsz"}}
_INNER = _OPTIONS | {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def entry(function: Function) -> Function:
    """Called from Python threads, and cached on disk together with all that it calls."""
    return cast(Function, njit(cache=True, nogil=True, no_cfunc_wrapper=True, **_OPTIONS)(stamped(function)))


def step(function: Function) -> Function:
    """Called from other kernels only."""
    return cast(Function, njit(**_INNER)(function))


def inline(function: Function) -> Function:
    """A step so small that a call would cost more than its body."""
    return cast(Function, njit(forceinline=True, **_INNER)(function))
