"""A digest of all that Numba compiles into a kernel.

Numba freezes the value of every global that a kernel or its callees read, whichever module it comes from. So
the digest follows the code itself: its instructions, and each value that it can name.
"""

import hashlib
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np
from llvmlite import ir
from numba.core.dispatcher import Dispatcher
from numba.core.extending import _Intrinsic

COMPILER = {"numba", "llvmlite"}
# Their versions stand for their code.
LIBRARIES = {*COMPILER, "numpy", *sys.stdlib_module_names}
VERSIONS = sys.version, numba.__version__, llvmlite.__version__, np.__version__
OPTIONS_FILE = Path(__file__).with_name("decorators.py")


def digest_of(function: Any, signature: Any) -> str:
    contents = VERSIONS, _file_digest(OPTIONS_FILE), Describer().describe((function, signature))
    return hashlib.sha256(repr(contents).encode()).hexdigest()


class Describer:
    """Turns a value into plain data whose `repr` is the same in every process."""

    def __init__(self) -> None:
        self._met: dict[Any, int] = {}

    def describe(self, value: Any) -> Any:
        """A value that cannot be described raises an error, rather than being left out."""
        match value:
            case None | int() | float() | complex() | str() | bytes() | np.generic() | np.dtype():
                return type(value).__name__, value
            case np.ndarray():
                return value.dtype, value.shape, value.strides, hashlib.sha256(value.tobytes()).digest()
            case tuple() | list():
                return self.describe(type(value)), [self.describe(item) for item in value]
            case set() | frozenset():
                return sorted(repr(self.describe(item)) for item in value)
            case Mapping():
                return self.describe(list(value.items()))
            case CodeType():
                arguments = value.co_argcount, value.co_kwonlyargcount, value.co_flags
                return value.co_code, value.co_names, arguments, self.describe(value.co_consts)
            case Dispatcher():
                return self.describe((value.py_func, value.targetoptions))
            case _Intrinsic():
                return self.describe(value._defn)
            case numba.types.BaseNamedTuple():  # its name leaves out the order of its fields
                return value.fields, self.describe(value.types)
            case numba.types.BaseTuple():
                return self.describe(value.types)
            case numba.types.Type() | ir.Type():  # their attributes change while Numba compiles
                return str(value)
            case ModuleType() if _package_of(value) in LIBRARIES:
                return value.__name__
            case FunctionType() | type():
                return self._describe_definition(value)
            case np.ufunc():
                return value.__name__
            case property(fget=wrapped) | object(__wrapped__=wrapped):
                return self.describe(wrapped)
        return self.describe(value.__reduce_ex__(4))

    def _describe_definition(self, value: FunctionType | type) -> Any:
        if _package_of(value) in LIBRARIES and not hasattr(value, "__wrapped__"):
            return value.__module__, value.__qualname__
        if value in self._met:
            return self._met[value]
        self._met[value] = len(self._met)
        if isinstance(value, type):
            members = {name: member for name, member in vars(value).items() if _is_compiled(name, member)}
            parts: object = value.__name__, value.__bases__, getattr(value, "_fields", ()), members
        else:
            closure = [cell.cell_contents for cell in value.__closure__ or ()]
            named = _values_named(list(_names_in(value.__code__)), value.__globals__)
            parts = value.__code__, (value.__defaults__, value.__kwdefaults__), closure, named
        return _extensions_in(value.__module__), self.describe(parts)


def _is_compiled(name: str, member: Any) -> bool:
    """Of a class: its methods and constants, without Python's own bookkeeping."""
    is_method = isinstance(member, FunctionType | staticmethod | classmethod | property)
    return is_method or not (hasattr(member, "__get__") or name.startswith(("__", "_abc_")))


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _values_named(names: list[str], namespace: dict[str, Any]) -> dict[str, Any]:
    """A module of ours stands for those of its attributes that the code names."""
    values = {name: namespace[name] for name in names if name in namespace}
    for name, value in values.items():
        if isinstance(value, ModuleType) and _package_of(value) not in LIBRARIES:
            values[name] = _values_named([other for other in names if other != name], vars(value))
    return values


@cache
def _extensions_in(module_name: str) -> str | None:
    """A module that uses the compiler itself may teach it operators, which no code names. It counts whole."""
    module = sys.modules.get(module_name)
    if module and module.__file__ and any(_package_of(value) in COMPILER for value in vars(module).values()):
        return _file_digest(Path(module.__file__))
    return None


def _package_of(value: Any) -> str:
    name = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
    return str(name).partition(".")[0]


@cache
def _file_digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
