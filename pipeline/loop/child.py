"""The task of a blocking engine's process. Each call on the scoreboard goes to the parent, and waits."""

import threading
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import Any

from gridproof.pipeline.engines.clock import Clock
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.launcher.link import Link


def run_engine(parent: Link, module: str, run: Run) -> None:
    for _ in import_module(module).steps(replace(run, scoreboard=_RemoteScoreboard(parent, run.clock))):
        pass


class _RemoteScoreboard:
    def __init__(self, parent: Link, clock: Clock) -> None:
        self._parent, self._clock = parent, clock
        self._lock = threading.Lock()  # a solver may call back from threads of its own

    def __getattr__(self, method: str) -> Any:
        return partial(self._call, method)

    def _call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        with self._lock:
            self._parent.send((method, args, kwargs))
            # The parent's clock makes allowance when a search is compiled.
            reply, self._clock.started, self._clock.limit = self._parent.receive()
        return reply
