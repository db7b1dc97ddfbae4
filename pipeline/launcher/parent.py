"""The main program of every child. It does its parent's tasks, one after another."""

import os
import signal
import sys
from contextlib import suppress
from functools import partial

from gridproof.pipeline.console.interrupts import Interruption, catching_signals
from gridproof.pipeline.errors import EngineError, GridproofError
from gridproof.pipeline.launcher.link import Link, Outcome


class Parent(Link):
    """A task's link to the parent. If that hangs up or dies, the task is interrupted as by Ctrl-C."""

    def __init__(self, interruption: Interruption) -> None:
        self.interruption = interruption
        incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        # Solvers print, and start programs of their own. Neither may touch the messages.
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        super().__init__(incoming, outgoing, on_end=partial(signal.raise_signal, signal.SIGINT))


def serve() -> None:
    with catching_signals() as interruption:
        with suppress(KeyboardInterrupt, EOFError):
            parent = Parent(interruption)
            while not interruption.is_set():
                function, arguments = parent.receive()
                try:
                    parent.send(Outcome(function(parent, *arguments)))
                except Exception as error:
                    parent.send(Outcome(error=_in_words(error)))
        interruption.set()  # no signal may cut the rest short
        from gridproof.pipeline.launcher.family import Family

        Family(os.getpid()).kill_descendants()
        sys.stderr.flush()
        os._exit(0)


def _in_words(error: Exception) -> GridproofError:
    from gridproof.pipeline.loop.failure import describe_failure

    return error if isinstance(error, GridproofError) else EngineError(describe_failure(error))
