"""A blocking engine that reports one layout and then never yields."""

import time

from loop.examples import LAYOUTS

BLOCKING = True


def refusal(puzzle, settings):
    return None


def steps(run):
    run.scoreboard.offer(LAYOUTS[2], "stuck")
    time.sleep(3600)
    yield
