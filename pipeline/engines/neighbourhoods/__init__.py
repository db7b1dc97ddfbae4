"""Finds answers where the whole model is too hard: hold most of a layout, and let a solver redo the rest.

It works for `sat`, `ilp` and `auto`, and proves nothing. See docs/methods/solvers.md.
"""

from collections.abc import Iterator

from gridproof.encodings.puzzle import Puzzle
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.modelled import why_not_modelled
from gridproof.pipeline.instance import Settings

BLOCKING = True


def refusal(puzzle: Puzzle, settings: Settings) -> str | None:
    if puzzle.criterion.counts:
        return "A count needs every answer, and it finds only some"
    return why_not_modelled(puzzle)


def steps(run: Run) -> Iterator[None]:
    # The loop's own process only asks for `refusal`, and should not wait for a solver to load.
    from gridproof.pipeline.engines.neighbourhoods.finding import find_answers

    return find_answers(run)
