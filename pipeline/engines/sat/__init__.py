"""The SAT engine: CaDiCaL finds answers, and its refutations are kept as checked proofs."""

from collections.abc import Iterator

from gridproof.encodings.puzzle import Puzzle
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.modelled import why_not_modelled
from gridproof.pipeline.instance import Settings

BLOCKING = True


def refusal(puzzle: Puzzle, settings: Settings) -> str | None:
    return why_not_modelled(puzzle)


def steps(run: Run) -> Iterator[None]:
    # The loop's own process only asks for `refusal`, and should not wait for a solver to load.
    from gridproof.pipeline.engines.sat.tighten import tighten

    return tighten(run)
