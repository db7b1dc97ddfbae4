"""SAT for finding alone: no proof is written, and a "no" is reported to nobody."""

import time
from collections.abc import Callable, Set
from random import Random

from pysat.solvers import Cadical195, Kissat404

from gridproof.encodings.model.cnf import Cnf
from gridproof.encodings.model.encoding import Encoding
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.sat import tuning
from gridproof.pipeline.engines.sat.cadical import Cadical
from gridproof.pipeline.launcher.system import HAS_KISSAT


def improve(encoding: Encoding, take: Callable[[Set[int]], int | None], run: Run, seconds: float) -> bool:
    """Pass ever better solutions to `take`, which gives their values. Whether there is none left to find."""
    solver = Cadical(encoding.model, run, keeps_proof=False)
    deadline = time.process_time() + seconds
    while time.process_time() < deadline:
        outcome = solver.solve_a_slice(conflicts=tuning.CONFLICTS_A_BRIEF_SLICE)
        if outcome is None:
            continue
        value = take(solver.true_variables()) if outcome else None
        if value is None or not encoding.can_demand(value + encoding.sense):
            return True
        encoding.demand(value + encoding.sense)
        solver.update()
    return False


def any_solution(encoding: Encoding, conflicts: int, random: Random) -> tuple[bool, Set[int] | None]:
    """Whether the question was settled, and the true variables of the solution if there is one.

    Kissat finds solutions sooner than CaDiCaL, but it can be called only once, and it writes no proof.
    """
    clauses = list(Cnf(encoding.model).new_clauses())
    random.shuffle(clauses)  # PySAT gives it no seed
    with (Kissat404 if HAS_KISSAT else Cadical195)(bootstrap_with=clauses) as solver:
        solver.conf_budget(conflicts)
        outcome = solver.solve_limited()
        true = {literal for literal in solver.get_model() if literal > 0} if outcome else None
    return outcome is not None, true
