"""A solver that finds an answer, and then takes more memory than it may."""

import time

from loop.examples import LAYOUTS

BLOCKING = True


def refusal(puzzle, settings):
    return None


def steps(run):
    run.scoreboard.offer(LAYOUTS[1], "sat")
    hoard = b"x" * (run.settings.memory_limit_mb * 2**20)
    yield time.sleep(len(hoard))
