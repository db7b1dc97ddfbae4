"""Compiled kernels on disk. An entry is believed only if it proves what it was built from and for.

Numba's own cache checks a kernel against one source file, finds it through an index that two processes can
write at once, and fails where no folder is writable. Here each kernel and argument types have one file, which
begins with a seal over its code and all that the code depends on.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from gridproof.pipeline.jit.watching import cache_folder, watcher
from gridproof.pipeline.storage import write_atomically

SEAL_BYTES = hashlib.sha256().digest_size


def name_types_by_content() -> None:
    """Numba's symbols name a record type by a per-process counter, and leave out a nested array's shape.

    Two processes could then give the code for two sizes of board one name, and a third, which loads both,
    would run the first on the data of the second.
    """
    for kind in (numba.types.Record, numba.types.NestedArray):
        kind.mangling_args = property(
            lambda self: (type(self).__name__, (hashlib.sha256(self.name.encode()).hexdigest()[:24],))
        )


class KernelCache(NullCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        assert function.__closure__ is None, "the seal would not cover a closure's values"
        self.name = f"{function.__module__}:{function.__qualname__}"
        self._source = _source_digest(Path(function.__code__.co_filename).parent)

    def load_overload(self, signature: Any, context: Any) -> Any:
        path, purpose = self._entry(signature, context.codegen())
        code = _unsealed(path, purpose)
        if code is None:
            watcher.get().is_missing()
            return None
        if b"NRT_" in code:  # only then does it call Numba's runtime, which is slow to set up
            context.refresh()
        return CompileResult._rebuild(context, *pickle.loads(code))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        assert not compiled.library.has_dynamic_globals, "the code holds addresses of this process"
        path, purpose = self._entry(signature, compiled.codegen)
        code = dumps(compiled._reduce())
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, _seal(purpose, code) + code, is_shared=True)
        except OSError as error:
            watcher.get().cannot_save(path.parent, error)

    def _entry(self, signature: Any, codegen: Any) -> tuple[Path, bytes]:
        """The file, and all that decides whether its code suits this call on this machine."""
        versions = sys.version, numba.__version__, llvmlite.__version__
        purpose = repr((self.name, self._source, signature, codegen.magic_tuple(), versions)).encode()
        name = f"{self.name.rpartition(':')[2]}-{hashlib.sha256(purpose).hexdigest()[:24]}.kernel"
        return cache_folder() / name, purpose


def _seal(purpose: bytes, code: bytes) -> bytes:
    return hashlib.sha256(purpose + code).digest()


def _unsealed(path: Path, purpose: bytes) -> bytes | None:
    try:
        data = path.read_bytes()
    except OSError:
        return None
    seal, code = data[:SEAL_BYTES], data[SEAL_BYTES:]
    return code if seal == _seal(purpose, code) else None


@cache
def _source_digest(folder: Path) -> str:
    """Of the kernel's folder, and of the file with the compiler's options."""
    files = [*sorted(folder.glob("*.py")), Path(__file__).with_name("decorators.py")]
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()
