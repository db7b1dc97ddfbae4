"""Running the real command, and watching the processes that it starts."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

GRIDPROOF = [sys.executable, "-m", "gridproof"]
PATIENCE = 240  # seconds; enough for a first compilation on a loaded machine
IS_WINDOWS = sys.platform == "win32"
# Ctrl-C goes to all the processes of a terminal, so each command gets one of its own.
OWN_TERMINAL = {"creationflags": subprocess.CREATE_NO_WINDOW} if IS_WINDOWS else {"start_new_session": True}
CTRL_C_ON_WINDOWS = """
import ctypes, sys
system = ctypes.windll.kernel32
system.FreeConsole()
assert system.AttachConsole(int(sys.argv[1]))
system.SetConsoleCtrlHandler(None, True)
system.GenerateConsoleCtrlEvent(0, 0)
"""

posix_only = pytest.mark.skipif(IS_WINDOWS, reason="Windows has no such signal, limit, program or file name")


def run_command(*arguments, **options):
    command = [*GRIDPROOF, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=PATIENCE, **options)


@contextmanager
def started(*arguments, **options):
    """The command, in a session of its own. Whatever is left of it is killed afterwards."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*GRIDPROOF, *map(str, arguments)], **OWN_TERMINAL, **pipes, **options) as run:
        try:
            yield run
        finally:
            if run.poll() is None:
                for process in [*descendants(run), psutil.Process(run.pid)]:
                    with suppress(psutil.Error, OSError):
                        process.kill()


def press_ctrl_c(run):
    """For a command that is `started`."""
    if IS_WINDOWS:
        subprocess.run(
            [sys.executable, "-c", CTRL_C_ON_WINDOWS, str(run.pid)], capture_output=True, check=True
        )
    else:
        os.killpg(run.pid, signal.SIGINT)


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return outcome


def descendants(run, mentioning=""):
    found = []
    for process in psutil.Process(run.pid).children(recursive=True):
        with suppress(psutil.Error, OSError):
            if any(mentioning in word for word in process.cmdline()):
                found.append(process)
    return found


def solvers_of(run):
    """The engines' processes, which alone have a scratch folder as their temporary one."""
    found = []
    for process in descendants(run, "launcher.parent"):
        with suppress(psutil.Error, OSError):
            if "gridproof-scratch-" in process.environ().get("TMP", ""):
                found.append(process)
    return found


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def stored(path):
    """The JSON in a file, or an empty mapping if there is none yet. A half-written file raises."""
    try:
        return json.loads(path.read_bytes())
    except (FileNotFoundError, PermissionError):  # Windows refuses to open a file that is being replaced
        return {}
