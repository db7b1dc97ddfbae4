"""All that differs between Linux, macOS and Windows, apart from files."""

import io
import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Iterable
from typing import Any

DETACHED: dict[str, Any]
"""Options of `Popen` that keep the terminal's signals from a child."""

HAS_KISSAT = sys.platform != "win32"  # PySAT's Windows build of it crashes as clauses are added

if sys.platform == "win32":
    STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK)
    DETACHED = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    DETACHED = {"start_new_session": True}


def prepare_console() -> None:
    """Redirected output is a file like any other that we write, so it is UTF-8 unless the user says not."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            keeps_its_own = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if keeps_its_own else "utf-8", errors="backslashreplace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # or the live line's escape codes would be printed


def command_line(words: Iterable[object]) -> str:
    """As the user would type it in this system's shell."""
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join([str(word) for word in words])


def command_words(line: str) -> list[str]:
    """The reverse of `command_line`. On Windows a backslash belongs to a path, and escapes nothing."""
    return shlex.split(line.replace("\\", "\\\\") if sys.platform == "win32" else line)


def usable_cores() -> int:
    """A cluster or a container may allow fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def ending(status: int) -> str:
    """A process's exit status in words."""
    return f"signal {-status} ({signal.strsignal(-status)})" if status < 0 else f"status {status}"
