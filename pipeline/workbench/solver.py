"""The main program of the process that solves for a page.

It reads one request as a line of standard input, and stops when that input closes. So it cannot outlive
the server, however the server ends. Each line that it prints is a message for the page:
`{"notice": text}`, `{"result": fields}` or `{"error": text}`.
"""

import json
import math
import os
import sys
import threading
import time

from gridproof.pipeline.errors import GridproofError
from gridproof.pipeline.loop.ledger import Ledger
from gridproof.pipeline.loop.progress import Progress
from gridproof.pipeline.loop.result import result_of
from gridproof.pipeline.loop.runner import Options, solve
from gridproof.pipeline.results.fields import Result
from gridproof.pipeline.workbench.posted import read_posted

SECONDS_BETWEEN_UPDATES = 0.25
COUNTS = ("count", "count_distinct", "found")


class PageProgress(Progress):
    _sent_at = -math.inf

    def show(self, ledger: Ledger) -> None:
        if time.monotonic() - self._sent_at >= SECONDS_BETWEEN_UPDATES:
            _send_result(result_of(ledger) | {"stopped_by": None, "is_compiling": self.is_compiling})
            self._sent_at = time.monotonic()

    def say(self, message: str) -> None:
        _send("notice", message)


def main() -> None:
    try:
        instance, starts = read_posted(sys.stdin.buffer.readline())
        options = Options(starts=starts, progress=PageProgress())
        threading.Thread(target=_stop_when_input_closes, args=[options.interrupted], daemon=True).start()
        _send_result(solve(instance, options))
    except GridproofError as error:
        _send("error", str(error))


def _stop_when_input_closes(stop: threading.Event) -> None:
    """The loop sees this between two steps. A signal could cut a message in half."""
    os.read(sys.stdin.fileno(), 1)
    stop.set()


def _send_result(result: Result) -> None:
    """Counts go as text, since JavaScript rounds large numbers."""
    counts = {key: str(result[key]) for key in COUNTS if result[key] is not None}
    _send("result", result | counts)


def _send(kind: str, content: Result | str) -> None:
    print(json.dumps({kind: content}), flush=True)


if __name__ == "__main__":
    main()
