"""How Numba compiles gridproof's kernels. An edit to this file has them all compiled again."""

import hashlib
from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit, types
from numba.extending import register_jitable

from gridproof.pipeline.jit.cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

# Without the runtime there is no reference counting, which would otherwise cost more than the work.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "fastmath": {"contract", "reassoc", "nsz"}}
_INNER = _OPTIONS | {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def _name_types_by_content() -> None:
    """Numba's symbols name a record type by a per-process counter, and leave out a nested array's shape.

    Two processes could then give the code for two sizes of board one name, and a third, which loads both,
    would run the first on the data of the second.
    """
    for kind in (types.Record, types.NestedArray):
        kind.mangling_args = property(
            lambda self: (type(self).__name__, (hashlib.sha256(self.name.encode()).hexdigest()[:24],))
        )


_name_types_by_content()


def kernel(function: Function) -> Function:
    """Called from Python, on any thread. It may not allocate."""
    return _cached(function, nogil=True, no_cfunc_wrapper=True, **_OPTIONS)


def allocating_kernel(function: Function) -> Function:
    """A slower kind of kernel, which may make arrays."""
    return _cached(function, nogil=True)


def step(function: Function) -> Function:
    """Called from kernels only."""
    return cast(Function, njit(**_INNER)(function))


def inline(function: Function) -> Function:
    """A step so small that a call would cost more than its body. Called from Python, it is plain Python."""
    return cast(Function, register_jitable(forceinline=True, no_cfunc_wrapper=True, **_OPTIONS)(function))


def pasted(function: Function) -> Function:
    """Pasted into its callers: without reference counts, that is the only way to return a view."""
    return cast(Function, njit(inline="always")(function))


def _cached(function: Function, **options: Any) -> Function:
    dispatcher = njit(**options)(function)
    dispatcher._cache = KernelCache(function)
    return cast(Function, dispatcher)
