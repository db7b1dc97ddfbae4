"""Ctrl-C, SIGTERM and a closed terminal, all as one request to stop and save."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event

from gridproof.pipeline.launcher.system import STOP_SIGNALS


class Interruption(Event):
    signal_number: int = signal.SIGINT


def heeded_signals() -> list[int]:
    """`nohup` asks us to ignore a closed terminal. Scripts ignore SIGINT in background jobs unasked."""
    return [n for n in STOP_SIGNALS if n == signal.SIGINT or signal.getsignal(n) != signal.SIG_IGN]


@contextmanager
def catching_signals() -> Iterator[Interruption]:
    """The first signal raises `KeyboardInterrupt`. Later ones are let go, so that saving can finish."""
    interruption = Interruption()

    def handle(number: int, _frame: object) -> None:
        if not interruption.is_set():
            interruption.signal_number = number
            interruption.set()  # the loop looks here too: a compiler's callback can swallow the exception
            raise KeyboardInterrupt

    previous = {number: signal.signal(number, handle) for number in heeded_signals()}
    try:
        yield interruption
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
