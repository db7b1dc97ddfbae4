"""A process together with all that it has started, such as a solver and its CBC."""

import math
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

import psutil

SECONDS_BETWEEN_LISTINGS = 1.0  # listing children reads every process of the machine

Value = TypeVar("Value")


class Family:
    def __init__(self, pid: int) -> None:
        self._head = psutil.Process(pid)
        self._members = [self._head]  # one that loses its parent stays here
        self._paused: list[psutil.Process] = []
        self._listed_at = -math.inf

    def megabytes(self) -> float:
        return sum(_each(self._listed(), lambda member: int(member.memory_info().rss))) / 2**20

    def set_paused(self, paused: bool) -> None:
        """Windows counts suspensions, so no member gets two."""
        if paused:
            running = [member for member in self._listed() if member not in self._paused]
            _each(running, psutil.Process.suspend)
            self._paused += running
        else:
            _each(self._paused, psutil.Process.resume)
            self._paused = []

    def kill(self) -> float:
        """Returns the processor seconds that the members had used."""
        _each([self._head], psutil.Process.suspend)  # so that it starts no other
        seconds = _each(self._listed(afresh=True), lambda member: float(sum(member.cpu_times()[:4])))
        _each(self._members, psutil.Process.kill)
        return sum(seconds)

    def kill_descendants(self) -> None:
        _each(self._listed(afresh=True)[1:], psutil.Process.kill)

    def _listed(self, *, afresh: bool = False) -> list[psutil.Process]:
        if afresh or time.monotonic() - self._listed_at > SECONDS_BETWEEN_LISTINGS:
            self._listed_at = time.monotonic()
            with suppress(psutil.Error, OSError):
                orphans_too = [*filter(psutil.Process.is_running, self._members), *self._head.children(True)]
                self._members = list(dict.fromkeys(orphans_too))
        return self._members


def _each(members: Iterable[psutil.Process], action: Callable[[psutil.Process], Value]) -> list[Value]:
    """Any of them may have ended meanwhile."""
    values = []
    for member in members:
        with suppress(psutil.Error, OSError):
            values.append(action(member))
    return values
