"""A started engine: a generator in this process, or a child process that can be paused and killed."""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Generator
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Pipe
from typing import Any

from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.table import Engine
from gridproof.pipeline.errors import EngineError
from gridproof.pipeline.loop import child
from gridproof.pipeline.loop.scratch import Scratch


class InlineWorker:
    """It may use all of the run's threads, so nothing else runs during its turn."""

    def __init__(self, engine: Engine, run: Run) -> None:
        self._steps = engine.steps(run)

    def step(self) -> bool:
        """Whether the engine has more to try."""
        return next(self._steps, True) is None

    def close(self) -> None:
        if isinstance(self._steps, Generator):
            self._steps.close()


class ChildWorker:
    """The child leads a process group, so that signals also reach the solvers that it starts."""

    def __init__(self, module: str, run: Run, scratch: Scratch) -> None:
        self._run, self._scratch = run, scratch
        self._folder = scratch.new_folder()
        self._is_paused = False
        self._connection, far_end = Pipe()
        # A fresh interpreter: a fork is unsafe beside threads, and multiprocessing's spawn would run
        # the user's script again.
        with far_end, (self._folder / "output").open("wb") as output:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", child.__name__, str(far_end.fileno())],
                env=os.environ | self._environment(),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                pass_fds=[far_end.fileno()],
                process_group=0,
            )
        scratch.watch(self._process.pid)
        self._send((module, replace(run, scoreboard=None)))  # type: ignore[arg-type]

    @property
    def pid(self) -> int:
        return self._process.pid

    def fileno(self) -> int:
        """Readable when the child waits for `step`."""
        return self._connection.fileno()

    def step(self) -> bool:
        """Answer one call from the child. Whether the engine has more to try."""
        try:
            method, args, kwargs = self._connection.recv()
        except (EOFError, OSError):
            raise EngineError(self._cause_of_death()) from None
        if method == child.CRASHED:
            raise EngineError(*args)
        if method == child.FINISHED:
            return False
        reply = getattr(self._run.scoreboard, method)(*args, **kwargs)
        self._send((reply, self._run.clock.started, self._run.clock.limit))
        return True

    def set_paused(self, paused: bool) -> None:
        if paused != self._is_paused:
            self._is_paused = paused
            self._signal(signal.SIGSTOP if paused else signal.SIGCONT)

    def close(self) -> None:
        if self._process.returncode is None:
            self._signal(signal.SIGKILL)
            self._scratch.forget(self._process.pid)
            self._process.wait()
        self._connection.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _environment(self) -> dict[str, str]:
        temporary = dict.fromkeys(("TMPDIR", "TMP"), str(self._folder))
        one_thread = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"), "1")
        return temporary | one_thread | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))}

    def _send(self, message: Any) -> None:
        with suppress(ConnectionError):  # the next `step` reports the death
            self._connection.send(message)

    def _signal(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses signals to a dead group
            os.killpg(self._process.pid, number)

    def _cause_of_death(self) -> str:
        last_words = (self._folder / "output").read_text(errors="replace").strip().splitlines()[-1:]
        self.close()
        status = self._process.returncode
        ending = f"signal {-status} ({signal.strsignal(-status)})" if status < 0 else f"status {status}"
        return ": ".join([f"its process ended with {ending}", *last_words])


Worker = InlineWorker | ChildWorker
