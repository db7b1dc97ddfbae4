"""Upper bounds on r from linear programming, each with a certificate. See docs/methods/solvers.md."""

from collections.abc import Iterator

from gridproof.encodings.packing import Packing
from gridproof.encodings.packing.objectives import R
from gridproof.encodings.puzzle import Puzzle
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.plain_sets import why_not_plain
from gridproof.pipeline.instance import Settings

BLOCKING = True


def refusal(puzzle: Puzzle, settings: Settings) -> str | None:
    if isinstance(puzzle, Packing) and puzzle.criterion.maximises(R):
        return why_not_plain(puzzle)
    return "a dual bound applies only to the largest r"


def steps(run: Run) -> Iterator[None]:
    # The solver is slow to import, and only the child process needs it.
    from gridproof.pipeline.engines.dual.tighten import tighten

    return tighten(run)
