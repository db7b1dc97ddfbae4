"""The ILP engine: HiGHS or CBC finds answers and bounds, which stay the solver's word."""

from collections.abc import Iterator
from functools import cache

from gridproof.encodings.puzzle import Puzzle
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.modelled import why_not_modelled
from gridproof.pipeline.instance import Settings
from gridproof.pipeline.launcher.program import run_program

BLOCKING = True


def refusal(puzzle: Puzzle, settings: Settings) -> str | None:
    if settings.ilp_solver == "cbc" and not _has_cbc():
        return "CBC is missing on this machine; use `ilp_solver: highs`"
    return why_not_modelled(puzzle)


def steps(run: Run) -> Iterator[None]:
    # The loop's own process only asks for `refusal`, and should not wait for a solver to load.
    from gridproof.pipeline.engines.ilp.tighten import tighten

    return tighten(run)


@cache
def _has_cbc() -> bool:
    """PuLP brings a build of it that does not run on every processor."""
    import pulp

    try:
        return run_program(pulp.PULP_CBC_CMD.pulp_cbc_path, "-quit").status == 0
    except OSError:
        return False
