"""ILP for finding alone: its bounds are reported to nobody."""

from collections.abc import Callable, Set

from gridproof.encodings.model.constraints import Total
from gridproof.encodings.model.encoding import Encoding
from gridproof.encodings.model.ilp import Ilp
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.ilp.backends import BACKENDS, Job, Outcome


def improve(encoding: Encoding, take: Callable[[Set[int]], int | None], run: Run, seconds: float) -> bool:
    """Pass ever better solutions to `take`. Whether there is none left to find."""
    objective = Total([]) if encoding.query.goal is None else encoding.score
    program = Ilp(encoding.model)
    program.update()
    program.optimise(objective, encoding.sense)
    job = Job(program, run, take, effort=seconds, is_brief=True)
    return BACKENDS[run.settings.ilp_solver](job) != Outcome.OPEN
