"""A search whose kernels are missing, and the compilation of them, which never ends."""

import time

from gridproof.pipeline.jit.watching import watcher

BLOCKING = False


def refusal(puzzle, settings):
    return None


def load_kernels(puzzle, settings):
    watcher.get().is_missing()


def steps(run):
    yield time.sleep(1000)
