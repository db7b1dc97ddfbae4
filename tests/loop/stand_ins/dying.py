"""A blocking engine whose process dies, as a solver's does on a segmentation fault."""

import psutil
from loop.examples import LAYOUTS

BLOCKING = True


def refusal(puzzle, settings):
    return None


def steps(run):
    run.scoreboard.offer(LAYOUTS[1], "dying")
    psutil.Process().kill()
    yield
