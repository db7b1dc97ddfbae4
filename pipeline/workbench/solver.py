"""The main program of the process that solves for a page.

It reads one request as a line of standard input, and stops when that input closes. So it cannot outlive
the server, however the server ends. Each line that it prints is a message for the page.
"""

import json
import os
import sys
import threading

from gridproof.pipeline.workbench.jobs import do_job


def main() -> None:
    request, stop = sys.stdin.buffer.readline(), threading.Event()
    threading.Thread(target=_stop_when_input_closes, args=[stop], daemon=True).start()
    do_job(request, lambda message: print(json.dumps(message), flush=True), stop)


def _stop_when_input_closes(stop: threading.Event) -> None:
    """The loop sees this between two steps. A signal could cut a message in half."""
    os.read(sys.stdin.fileno(), 1)
    stop.set()


if __name__ == "__main__":
    main()
