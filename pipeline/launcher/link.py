"""Messages between a parent and its child, over two ordinary pipes."""

import pickle
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import IO, Any, NamedTuple

# Windows cannot wait for one of several pipes, so each has a thread that reads it and announces it here.
_arrival = threading.Condition()
# Nor does it break off a wait for Ctrl-C.
SECONDS_PER_WAIT = 0.2


class Outcome(NamedTuple):
    """A child's last message about a task."""

    value: Any = None
    error: Exception | None = None


class Link:
    def __init__(
        self, incoming: IO[bytes], outgoing: IO[bytes], on_end: Callable[[], object] = lambda: None
    ) -> None:
        self._outgoing = outgoing
        self._inbox: deque[bytes] = deque()
        self._has_ended = False
        threading.Thread(target=self._listen, args=[incoming, on_end], daemon=True).start()

    @property
    def is_ready(self) -> bool:
        """Whether `receive` would end at once."""
        return bool(self._inbox) or self._has_ended

    def send(self, message: object) -> None:
        wrapped = pickle.dumps(pickle.dumps(message))  # twice, so that the listening thread imports nothing
        with suppress(OSError, ValueError):  # if the other side is gone, `receive` says so
            self._outgoing.write(wrapped)
            self._outgoing.flush()

    def receive(self) -> Any:
        """Raises `EOFError` once the other side has hung up or died."""
        while not self.is_ready:
            wait([self], SECONDS_PER_WAIT)
        if not self._inbox:
            raise EOFError
        return pickle.loads(self._inbox.popleft())

    def hang_up(self) -> None:
        with suppress(OSError):
            self._outgoing.close()

    def _listen(self, incoming: IO[bytes], on_end: Callable[[], object]) -> None:
        with incoming, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self._inbox.append(pickle.load(incoming))
                _announce()
        on_end()
        self._has_ended = True
        _announce()


def wait(links: Sequence[Link], timeout: float) -> list[Link]:
    """Those that are ready, as soon as there is one."""
    with _arrival:
        return _arrival.wait_for(lambda: [link for link in links if link.is_ready], timeout)


def _announce() -> None:
    with _arrival:
        _arrival.notify_all()
