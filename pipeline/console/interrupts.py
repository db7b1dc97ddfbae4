"""Ctrl-C, SIGTERM and a closed terminal, all as one request to stop and save."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event

SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Interruption(Event):
    signal_number: int = signal.SIGINT


@contextmanager
def catching_signals() -> Iterator[Interruption]:
    """The first signal raises `KeyboardInterrupt`. Later ones are let go, so that saving can finish."""
    interruption = Interruption()

    def handle(number: int, _frame: object) -> None:
        if not interruption.is_set():
            interruption.signal_number = number
            interruption.set()  # the loop looks here too: a compiler's callback can swallow the exception
            raise KeyboardInterrupt

    is_under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    numbers = [number for number in SIGNALS if number != signal.SIGHUP or not is_under_nohup]
    previous = {number: signal.signal(number, handle) for number in numbers}
    try:
        yield interruption
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
