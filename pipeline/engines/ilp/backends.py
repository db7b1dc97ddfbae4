"""HiGHS and CBC behind one call."""

import contextlib
import math
import re
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import highspy
import pulp

from gridproof.encodings.model.ilp import Ilp
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.errors import EngineError

SECONDS_BETWEEN_LOOKS = 0.25
# CBC reports only when it ends, and it overruns its time limit.
CBC_SHARE_OF_TIME = 0.85


class Listener(Protocol):
    def found(self, true: set[int]) -> None: ...

    def bounded(self, least_objective: float) -> None: ...

    def wants_more(self) -> bool: ...


class Job(NamedTuple):
    """`effort` is in processor seconds, which do not pass while the loop keeps the engine paused."""

    program: Ilp
    listener: Listener
    run: Run
    effort: float = math.inf


def solve_with_highs(job: Job) -> bool:
    """Whether the program is infeasible."""
    kinds = highspy.cb.HighsCallbackType
    deadline, next_look = time.process_time() + job.effort, 0.0

    def on_event(kind: Any, _message: str, progress: Any, orders: Any, _data: None) -> None:
        nonlocal next_look
        if kind == kinds.kCallbackMipImprovingSolution:
            values = list(progress.mip_solution)
            job.listener.found(job.program.true_variables(lambda column: values[column.index]))
        elif (now := time.process_time()) >= next_look:
            next_look = now + SECONDS_BETWEEN_LOOKS
            job.listener.bounded(progress.mip_dual_bound)
            if now >= deadline or not job.listener.wants_more():
                orders.user_interrupt = True

    solver = pulp.HiGHS(
        msg=False,
        gapRel=0,
        threads=1,
        random_seed=job.run.settings.random_seed % 2**31,
        callbackTuple=(on_event, None),
        callbacksToActivate=[kinds.kCallbackMipImprovingSolution, kinds.kCallbackMipInterrupt],
    )
    problem = job.program.problem
    problem.solve(solver)
    _report_optimum(job)
    if problem.status == pulp.LpStatusNotSolved:
        raise EngineError(f"HiGHS ended with {problem.solverModel.getModelStatus().name}")
    return bool(problem.sol_status == pulp.LpSolutionInfeasible)


def solve_with_cbc(job: Job) -> bool:
    """Whether the program is infeasible."""
    seconds = max(0.1, min(job.effort, CBC_SHARE_OF_TIME * job.run.clock.remaining, 10**6))
    problem, started = job.program.problem, time.monotonic()
    # PuLP splits CBC's command line at spaces, so the files' names must not include the folder's.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        log = Path(folder, "cbc.log")
        seed = f"randomCbcSeed {1 + job.run.settings.random_seed % 10**9}"
        solver = pulp.COIN_CMD(
            path=pulp.PULP_CBC_CMD.pulp_cbc_path,
            msg=False,
            gapRel=0,
            timeLimit=seconds,
            logPath=str(log),
            options=[seed],
        )
        solver.tmpDir = "."
        problem.solve(solver)
        bound = re.search(r"^Lower bound:\s+(-?[\d.]+)$", log.read_text(), re.MULTILINE)
    if problem.sol_status == pulp.LpSolutionIntegerFeasible:
        job.listener.found(job.program.true_variables(lambda column: column.varValue))
    if bound:
        job.listener.bounded(float(bound[1]))
    _report_optimum(job)
    # CBC also says "infeasible" when the time runs out while it preprocesses.
    return problem.status == pulp.LpStatusInfeasible and time.monotonic() - started < seconds


def _report_optimum(job: Job) -> None:
    problem = job.program.problem
    if problem.sol_status == pulp.LpSolutionOptimal:
        job.listener.found(job.program.true_variables(lambda column: column.varValue))
        job.listener.bounded(problem.objective.value())


BACKENDS: dict[str, Callable[[Job], bool]] = {"highs": solve_with_highs, "cbc": solve_with_cbc}
