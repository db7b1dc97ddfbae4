"""Compiled kernels on disk. An entry is believed only if it proves what it was built from and for.

Numba's own cache checks a kernel against one source file, finds it through an index that two processes can
write at once, and fails where no folder is writable. Here each kernel and argument types have one file, which
begins with a seal over its code and all that the code depends on.
"""

import hashlib
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from gridproof.pipeline.jit.interrupts import keep_ctrl_c
from gridproof.pipeline.jit.seal import digest_of
from gridproof.pipeline.jit.watching import cache_folder, watcher
from gridproof.pipeline.storage import write_atomically

SEAL_BYTES = hashlib.sha256().digest_size

keep_ctrl_c()


class KernelCache(NullCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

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
        function = self._function
        identity = function.__module__, function.__qualname__, codegen.magic_tuple()
        purpose = repr((identity, digest_of(function, signature))).encode()
        name = f"{function.__name__}-{hashlib.sha256(purpose).hexdigest()[:24]}.kernel"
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
