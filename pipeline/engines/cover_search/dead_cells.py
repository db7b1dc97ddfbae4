"""The open cells of a window that no piece can cover any more: waste that the scan has not reached yet."""

import numpy as np

from gridproof.pipeline.engines.cover_search import tuning
from gridproof.pipeline.engines.cover_search.kernels.dead_cells import count_dead
from gridproof.pipeline.engines.cover_search.kernels.structs import Words
from gridproof.pipeline.engines.cover_search.problem import Problem
from gridproof.pipeline.engines.cover_search.scan import as_words, members


class DeadCells:
    """It only rates positions, so it may overlook some: it takes every piece to be in stock."""

    def __init__(self, problem: Problem) -> None:
        layout = problem.layout
        shapes = [list(members(move.cells)) for move in problem.moves if move.pieces]
        largest = max(map(len, shapes))
        self.shapes = np.array([shape + [0] * (largest - len(shape)) for shape in shapes], np.int64)
        self.ahead = as_words(
            (layout.scanned >> cell for cell in range(problem.scan.end + 1)), 2 * layout.window
        )

    @staticmethod
    def suit(problem: Problem) -> bool:
        """Where the aim is to waste few cells, and the shapes are so few that many cells die."""
        listing = problem.listing
        if problem.layout.planes > 1 or listing.is_folded or problem.puzzle.points:
            return False
        cells = sum(move.cells.bit_count() for move in listing.moves)
        return bool(problem.scoring.prices.any()) and cells * problem.layout.window <= tuning.FEW_SHAPE_CELLS

    def count(self, rows: Words) -> Words:
        counts, scratch = np.zeros(len(rows), np.int64), np.zeros_like(self.ahead[:2])
        count_dead(rows, self.ahead, self.shapes, scratch, counts)
        return counts
