"""Running the real command, and watching the processes that it starts."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil

GRIDPROOF = [sys.executable, "-m", "gridproof"]
PATIENCE = 240  # seconds; enough for a first compilation on a loaded machine


def run_command(*arguments, **options):
    command = [*GRIDPROOF, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, **options)


@contextmanager
def started(*arguments, **options):
    """The command, in a session of its own. Whatever is left of it is killed afterwards."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [*GRIDPROOF, *map(str, arguments)], start_new_session=True, **pipes, **options
    ) as run:
        try:
            yield run
        finally:
            if run.poll() is None:
                for process in [*descendants(run), psutil.Process(run.pid)]:
                    with suppress(psutil.Error):
                        process.kill()


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return outcome


def descendants(run, mentioning=""):
    found = []
    for process in psutil.Process(run.pid).children(recursive=True):
        with suppress(psutil.Error):
            if any(mentioning in word for word in process.cmdline()):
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
        return json.loads(path.read_text())
    except FileNotFoundError:
        return {}
