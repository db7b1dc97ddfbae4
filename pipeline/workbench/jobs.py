"""The work that a page asks for: a search, or the choice of clues.

The page is sent `{"notice": text}` and `{"result": fields}` on the way. The last message is a result that
has `stopped_by`, or `{"chosen": fields}`, or `{"error": text}`.
"""

import math
import threading
import time
from collections.abc import Callable
from typing import Any

from gridproof.pipeline.errors import GridproofError, InputError
from gridproof.pipeline.loop.ledger import Ledger
from gridproof.pipeline.loop.progress import Progress
from gridproof.pipeline.loop.result import result_of
from gridproof.pipeline.loop.runner import Options, solve
from gridproof.pipeline.results.fields import Result
from gridproof.pipeline.uniqueness import minimal_givens
from gridproof.pipeline.workbench.posted import Posted, read_posted

Send = Callable[[dict[str, Any]], None]

SECONDS_BETWEEN_UPDATES = 0.25
COUNTS = ("count", "count_distinct", "found")


class PageProgress(Progress):
    def __init__(self, send: Send) -> None:
        super().__init__()
        self._send, self._sent_at = send, -math.inf

    def show(self, ledger: Ledger) -> None:
        if time.monotonic() - self._sent_at >= SECONDS_BETWEEN_UPDATES:
            self._send(_message(result_of(ledger) | {"stopped_by": None, "is_compiling": self.is_compiling}))
            self._sent_at = time.monotonic()

    def say(self, message: str) -> None:
        self._send({"notice": message})


def do_job(request: str | bytes, send: Send, stop: threading.Event) -> None:
    try:
        posted, progress = read_posted(request), PageProgress(send)
        if posted.clues:
            send({"chosen": _choose_clues(posted, progress)})
        else:
            options = Options(starts=posted.starts, progress=progress, interrupted=stop)
            send(_message(solve(posted.instance, options)))
    except GridproofError as error:
        send({"error": str(error)})


def _choose_clues(posted: Posted, progress: Progress) -> dict[str, Any]:
    if not posted.starts:
        raise InputError("clues are chosen from a layout that keeps every rule")
    kinds = {
        amount: [kind for kind, own in posted.clues.items() if own == amount] for amount in ("few", "all")
    }
    givens = minimal_givens(posted.instance, posted.starts[0], progress, kinds["few"], kinds["all"])
    return {
        "question": givens.instance.puzzle.describe(),
        "count": len(givens.clues),
        "is_unique": givens.is_unique,
        "is_minimal": givens.is_minimal,
    }


def _message(result: Result) -> dict[str, Any]:
    """Counts go as text, since JavaScript rounds large numbers."""
    return {"result": result | {key: str(result[key]) for key in COUNTS if result[key] is not None}}
