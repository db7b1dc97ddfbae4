"""The door for saved searches and parts of format 1, which do not record their choice of image."""

import hashlib

import numpy as np

from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.packing_search import tuning
from gridproof.pipeline.engines.packing_search.kernels.structs import NARROW_SIZES, Structs
from gridproof.pipeline.engines.packing_search.prices import Prices
from gridproof.pipeline.engines.packing_search.problem import Problem


def chooses_as_format_1(run: Run, order: str) -> bool:
    """The tests pin the rest of that choice, so that it cannot change unnoticed."""
    is_split_by_auto = run.part.total > 1 and run.settings.scan_order == "auto"
    charges = tuning.VERTEX_CHARGE, tuning.SLIM_CELL_CHARGE, tuning.BALANCING_ROUNDS
    return charges == (12, 1, 6) and not (is_split_by_auto and order == "quadrants")


def format_1_fingerprint(problem: Problem, units: Structs, prices: Prices | None) -> str:
    """It was taken of the units alone, and with a narrow board on a bitboard of 32×64."""
    boards = units["boards"]
    if problem.bitboards.size in NARROW_SIZES:
        boards = np.pad(boards, ((0, 0), (0, 0), (0, 64 - boards.shape[2]))).astype(np.uint32)
    plain = hashlib.sha256(boards.tobytes() + units["placed"].tobytes()).hexdigest()
    if prices is None:
        return plain
    priced = plain, prices.scale, prices.cells.tolist(), prices.vertices.tolist()
    return hashlib.sha256(repr(priced).encode()).hexdigest()
