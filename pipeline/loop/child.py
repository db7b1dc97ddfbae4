"""The main program of a blocking engine's process.

The parent sends the engine's module name and its `Run`. Each scoreboard call then goes back as
`(method, args, kwargs)` and waits for the reply. The last message is `finished` or `crashed`.
"""

import sys
import threading
from dataclasses import replace
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any

from gridproof.pipeline.engines.clock import Clock
from gridproof.pipeline.loop.failure import describe_failure

FINISHED, CRASHED = "finished", "crashed"


class RemoteScoreboard:
    def __init__(self, connection: "Connection[Any, Any]", clock: Clock) -> None:
        self._connection, self._clock = connection, clock
        self._lock = threading.Lock()  # a solver may call back from threads of its own

    def __getattr__(self, method: str) -> Any:
        return partial(self._call, method)

    def _call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        with self._lock:
            self._connection.send((method, args, kwargs))
            # The parent's clock makes allowance when a search is compiled.
            reply, self._clock.started, self._clock.limit = self._connection.recv()
        return reply


def main(connection: "Connection[Any, Any]") -> None:
    module, run = connection.recv()
    try:
        scoreboard = RemoteScoreboard(connection, run.clock)
        for _ in import_module(module).steps(replace(run, scoreboard=scoreboard)):
            pass
    except Exception as error:
        connection.send((CRASHED, (describe_failure(error),), {}))
    else:
        connection.send((FINISHED, (), {}))


if __name__ == "__main__":
    main(Connection(int(sys.argv[1])))
