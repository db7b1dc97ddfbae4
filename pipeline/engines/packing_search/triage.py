"""Which moves to give up on after half their pruning: those that waste too much to make the layer's cut."""

import numpy as np

from gridproof.pipeline.engines.packing_search.bitboards import Array
from gridproof.pipeline.engines.packing_search.kernels.records import GAIN_UNIT

FEWEST_PROBES, MOST_PROBES, PARENTS_PER_PROBE = 30, 400, 25
FEWEST_MOVES = 20


def probe_stride(parents: int) -> int | None:
    """Every so many parents are rated in full beforehand. None if the layer is too small for that to pay."""
    stride = max(PARENTS_PER_PROBE, parents // MOST_PROBES)
    return stride if parents >= stride * FEWEST_PROBES else None


def best_gains(sums: Array, deviations: float) -> Array:
    """For each class of moves, the probes' mean gain plus so many standard deviations."""
    moves, total, squares = sums
    mean = total / moves.clip(1)
    spread = np.sqrt((squares / moves.clip(1) - mean**2).clip(0))
    gains = np.where(moves >= FEWEST_MOVES, (mean + deviations * spread) / GAIN_UNIT, np.inf)
    # A class with too few probes is taken to do no better than the one before it.
    for waste in range(1, len(gains)):
        if moves[waste] < FEWEST_MOVES:
            gains[waste] = gains[waste - 1]
    return gains
