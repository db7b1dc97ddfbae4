"""A child process, and a pool of them."""

import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from gridproof.pipeline.console.terminal import say
from gridproof.pipeline.errors import EngineError
from gridproof.pipeline.launcher import system
from gridproof.pipeline.launcher.link import Link, Outcome

PROGRAM = "from gridproof.pipeline.launcher.parent import serve; serve()"


class ChildEndedError(EngineError):
    """The process ended before its task did."""


class ChildStoppedError(ChildEndedError):
    """It did so because it was told to."""


def confined(threads: int, temporary_folder: object) -> dict[str, str]:
    """The environment that holds a child's libraries to these."""
    libraries = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
    return dict.fromkeys(libraries, str(threads)) | dict.fromkeys(("TMPDIR", "TMP"), str(temporary_folder))


def start_detached(*arguments: str) -> subprocess.Popen[bytes]:
    """A Python that prints nothing, and that no signal from the terminal reaches. Its input is unbuffered."""
    quiet = subprocess.DEVNULL
    return _start_python(*arguments, stdout=quiet, stderr=quiet, bufsize=0, **system.DETACHED)


def _start_python(
    *arguments: str, environment: Mapping[str, str] = {}, **options: Any
) -> subprocess.Popen[bytes]:
    """A fork is unsafe beside threads, and multiprocessing's spawn would run the user's script again."""
    variables = {**os.environ, **environment, "PYTHONPATH": os.pathsep.join(map(str, sys.path))}
    return subprocess.Popen(
        [sys.executable, "-P", *arguments], env=variables, stdin=subprocess.PIPE, **options
    )


class Child(Link):
    """`hang_up` tells it to save and end. `close` kills it.

    A task is a function of a module. It is called with the `Parent` and its arguments, and whatever it
    sends arrives here before its `Outcome`.
    """

    def __init__(self, environment: Mapping[str, str] = {}, *, is_detached: bool = False) -> None:
        self._output = tempfile.TemporaryFile()  # noqa: SIM115
        options = system.DETACHED if is_detached else {}
        self._process = _start_python(
            "-c", PROGRAM, environment=environment, stdout=subprocess.PIPE, stderr=self._output, **options
        )
        self.pid = self._process.pid
        assert self._process.stdout and self._process.stdin
        super().__init__(self._process.stdout, self._process.stdin)

    def begin(self, function: Callable[..., object], *arguments: object) -> None:
        self.send((function, arguments))

    def call(
        self, function: Callable[..., Any], *arguments: object, on_message: Callable[[Any], object] = say
    ) -> Any:
        self.begin(function, *arguments)
        while not isinstance(message := self.receive(), Outcome):
            on_message(message)
        return message.value

    def receive(self) -> Any:
        """Raises the task's error, if it ended in one."""
        try:
            message = super().receive()
        except EOFError:
            raise self._cause_of_end() from None
        if isinstance(message, Outcome) and message.error:
            raise message.error
        return message

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self.hang_up()
        self._output.close()

    def _cause_of_end(self) -> ChildEndedError:
        if (status := self._process.wait()) == 0 or self._output.closed:
            return ChildStoppedError("its process was told to stop")
        self._output.seek(0)
        last_words = self._output.read().decode(errors="replace").strip().splitlines()[-1:]
        return ChildEndedError(": ".join([f"its process ended with {system.ending(status)}", *last_words]))


class Pool:
    """Children that stay warm between tasks. Any number of threads may call at once, and each gets one.

    A caller's exception kills its child. So call from threads, which Ctrl-C does not reach, and `stop`.
    """

    def __init__(self) -> None:
        self._idle: list[Child] = []
        self._children: list[Child] = []
        self._is_stopped = False
        self._lock = threading.RLock()  # a signal's handler may call `stop`

    def call(
        self, function: Callable[..., Any], *arguments: object, on_message: Callable[[Any], object] = say
    ) -> Any:
        with self.lent() as child:
            return child.call(function, *arguments, on_message=on_message)

    @contextmanager
    def lent(self, environment: Mapping[str, str] = {}) -> Iterator[Child]:
        """A child with an environment of its own is a new one, and is not used again."""
        with self._lock:
            if self._is_stopped:
                raise ChildStoppedError("its process was told to stop")
            if environment or not self._idle:
                self._children.append(Child(environment))
                self._idle.append(self._children[-1])
            child = self._idle.pop()
        is_spent = True
        try:
            yield child
            is_spent = bool(environment)
        finally:
            with self._lock:
                if is_spent:
                    self._children.remove(child)
                    child.close()
                else:
                    self._idle.append(child)

    def stop(self) -> None:
        """Every task saves and ends, and no other begins."""
        with self._lock:
            self._is_stopped = True
            for child in self._children:
                child.hang_up()

    def close(self) -> None:
        """For when no task is left."""
        for child in self._children:
            child.close()
