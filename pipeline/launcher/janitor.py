"""A program that outlives a killed run, to end its solvers and remove its folder.

A solver that is paused, or deep in compiled code, cannot notice that it is alone. So this reads a pipe that
only the run holds open, and acts when the pipe closes. Each line lists the solvers' process ids.
"""

import sys


def clear_up(folder: str, pids: list[str]) -> None:
    import shutil  # most janitors are dismissed before they need any of these
    import time
    from contextlib import suppress

    import psutil

    from gridproof.pipeline.launcher.family import Family

    for pid in pids:
        with suppress(psutil.Error):
            Family(int(pid)).kill()
    for seconds in (0, 1):  # a process that is ending may still hold a file
        time.sleep(seconds)
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    clear_up(sys.argv[1], ["", *sys.stdin][-1].split())
