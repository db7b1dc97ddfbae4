"""Ctrl-C during a compilation.

It often lands in a callback from LLVM or in a finaliser, where Python can only print an exception and go on.
"""

import sys
import threading
from typing import Any

from numba.core import event


def keep_ctrl_c() -> None:
    event.register("numba:compiler_lock", _Keeper())


class _Keeper(event.Listener):  # type: ignore[misc]
    """Raises the lost interrupt again when the compiler's step ends. Only the main thread gets signals."""

    def __init__(self) -> None:
        self._earlier_hooks: list[Any] = []  # the steps nest
        self._is_interrupted = False

    def on_start(self, _event: object) -> None:
        if threading.current_thread() is threading.main_thread():
            self._earlier_hooks.append(sys.unraisablehook)
            sys.unraisablehook = self._note

    def on_end(self, _event: object) -> None:
        if threading.current_thread() is threading.main_thread() and self._earlier_hooks:
            sys.unraisablehook = self._earlier_hooks.pop()
            if self._is_interrupted:
                self._is_interrupted = False
                raise KeyboardInterrupt

    def _note(self, lost: Any) -> None:
        if lost.exc_type is KeyboardInterrupt:
            self._is_interrupted = True
        else:
            self._earlier_hooks[0](lost)
