"""Improve a layout on a roomy board: lift a few pieces, and try every way to put them back."""

from collections.abc import Iterator

import numpy as np

from gridproof.encodings.packing import Packing, Placement, twin_distance
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.packing_search import tuning
from gridproof.pipeline.engines.packing_search.counter import PositionCounter
from gridproof.pipeline.engines.packing_search.problem import Problem
from gridproof.pipeline.engines.packing_search.walker import Walker


def polish(run: Run, puzzle: Packing, counter: PositionCounter) -> Iterator[None]:
    """Lifts one piece more after a try that finishes, and one fewer after a try that does not."""
    problem = Problem(puzzle, "halves")
    walker = Walker(problem, problem.start)
    random = np.random.default_rng(run.settings.random_seed % 2**64)
    lifted = tuning.FEWEST_LIFTED
    while True:
        layout = puzzle.placements_in(run.scoreboard.snapshot().answers[0])
        walker.restart(problem.position_of(_without_some(puzzle, layout, lifted, random)))
        budget = tuning.POSITIONS_PER_TRY
        while budget > 0 and not walker.is_finished:
            problem.set_goal(run.scoreboard.snapshot().goal)
            found, positions = walker.advance(min(budget, counter.allowance(problem)), 1)
            counter.add(positions)
            budget -= positions
            for position in found:
                run.scoreboard.offer(problem.answer_of(position), "search")
            yield
        lifted = min(lifted + 1, len(layout)) if walker.is_finished else max(lifted - 1, tuning.FEWEST_LIFTED)
        yield


def _without_some(
    puzzle: Packing, layout: tuple[Placement, ...], count: int, random: np.random.Generator
) -> list[Placement]:
    """Lift the pieces around one piece, or around a pair of them."""
    movable = [piece for piece in layout if piece not in puzzle.given]
    if not movable:
        return list(layout)
    centres = [movable[index].cells for index in random.integers(len(movable), size=random.integers(1, 3))]
    movable.sort(
        key=lambda piece: min(twin_distance(piece.cells, cells) for cells in centres) + 3 * random.random()
    )
    lifted = set(movable[:count])
    if puzzle.symmetry == "central" or random.random() < 0.5:
        letters = {piece.name for piece in movable[: (count + 1) // 2]}
        lifted = {piece for piece in movable if piece.name in letters}
    return [piece for piece in layout if piece not in lifted]
