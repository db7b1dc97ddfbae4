"""Lowers the bound in stages, plain cuts, window cuts and then case splits, and certifies it on the way."""

import math
from collections.abc import Iterator

from gridproof.encodings.packing import Packing
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.dual.certificate import Reporter
from gridproof.pipeline.engines.dual.cuts import plain_cuts, windows
from gridproof.pipeline.engines.dual.master import Master
from gridproof.pipeline.engines.dual.places import Places
from gridproof.pipeline.engines.dual.tree import Brancher, Case

WINDOW_SIZES = ((2, 2), (3, 2), (3, 3), (4, 3))
LEAST_GAIN = 0.3  # a round of cuts that gains less moves on to the next size
ROUNDING = 1e-3


def tighten(run: Run) -> Iterator[None]:
    assert isinstance(run.puzzle, Packing)
    places = Places(run.puzzle)
    reporter = Reporter(run, places)
    for root, is_milestone in _proofs(places):
        value = root.worst_leaf().solution.value
        best = run.scoreboard.snapshot().best
        is_final = value + ROUNDING < (0 if best is None else best + 1)
        if is_final or is_milestone or reporter.is_due:
            reporter.report(root, max(-1, math.floor(value + ROUNDING)))
        if is_final:
            return
        yield


def _proofs(places: Places) -> Iterator[tuple[Case, bool]]:
    """Ever better trees, and whether each ends a stage."""
    master = Master(places)
    root = Case((), master.solve())
    while cuts := list(plain_cuts(places, places.spread(root.solution.usage))):
        master.add(cuts)
        root.solution = master.solve()
        yield root, False
    yield root, True
    for size in WINDOW_SIZES:
        gain = math.inf
        while gain >= LEAST_GAIN:
            gain = _cut(master, root, size)
            yield root, gain < LEAST_GAIN
    brancher = Brancher(places, master)
    while True:
        leaf = root.worst_leaf()
        if not brancher.split(leaf):
            break
        yield root, False
    yield root, True


def _cut(master: Master, case: Case, size: tuple[int, int]) -> float:
    """One round of cuts from windows of this size. Returns what it gained."""
    # Numba loads slowly, and the first bound does without it.
    from gridproof.pipeline.engines.dual.separation import window_cut

    places, before = master.places, case.solution.value
    usage = places.spread(case.solution.usage)
    found = (window_cut(places, usage, window) for window, used in windows(places, usage, *size) if used > 1)
    master.add([*case.solution.prices, *plain_cuts(places, usage), *filter(None, found)])
    master.restrict(case.limits)
    case.solution = master.solve()
    return before - case.solution.value
