"""HiGHS and CBC behind one call."""

import contextlib
import math
import re
import tempfile
import time
from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path
from typing import Any, NamedTuple

import highspy
import pulp

from gridproof.encodings.model.ilp import Ilp
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.ilp import tuning
from gridproof.pipeline.errors import EngineError


class Outcome(Enum):
    OPTIMAL = auto()
    INFEASIBLE = auto()
    OPEN = auto()


class Job(NamedTuple):
    """`effort` is in processor seconds, which do not pass while the loop keeps the engine paused."""

    program: Ilp
    run: Run
    found: Callable[[set[int]], object]  # takes the true variables of a solution
    bounded: Callable[[float], None] = lambda least_objective: None
    wants_more: Callable[[], bool] = lambda: True
    effort: float = math.inf
    is_brief: bool = False
    cutoff: float = math.inf  # HiGHS need not look at solutions with a larger objective


def solve_with_highs(job: Job) -> Outcome:
    kinds = highspy.cb.HighsCallbackType
    deadline, next_look, nodes = time.process_time() + job.effort, 0.0, 0

    def count_nodes(total: int) -> None:
        nonlocal nodes
        job.run.scoreboard.add_work("nodes", max(0, total - nodes))
        nodes = max(nodes, total)

    def on_event(kind: Any, _message: str, progress: Any, orders: Any, _data: None) -> None:
        nonlocal next_look
        if kind == kinds.kCallbackMipImprovingSolution:
            values = list(progress.mip_solution)
            job.found(job.program.true_variables(lambda column: values[column.index]))
        elif (now := time.process_time()) >= min(next_look, deadline):
            next_look = now + tuning.SECONDS_BETWEEN_LOOKS
            count_nodes(progress.mip_node_count)
            job.bounded(progress.mip_dual_bound)
            if now >= deadline or not job.wants_more():
                orders.user_interrupt = True

    # Only its own limit stops HiGHS within a linear program. It would count the long pauses of `auto` too.
    has_time_limit = job.is_brief and job.run.settings.engine == "ilp"
    solver = pulp.HiGHS(
        msg=False,
        gapRel=0,
        threads=1,
        timeLimit=tuning.BRIEF_OVERRUN * job.effort if has_time_limit else None,
        objective_bound=job.cutoff,
        random_seed=job.run.settings.random_seed % 2**31,
        callbackTuple=(on_event, None),
        callbacksToActivate=[kinds.kCallbackMipImprovingSolution, kinds.kCallbackMipInterrupt],
        **(tuning.LEFT_OUT_OF_BRIEF_CALLS if job.is_brief else {}),
    )
    problem = job.program.problem
    problem.solve(solver)
    status = problem.solverModel.getModelStatus()
    if problem.status == pulp.LpStatusNotSolved and status != highspy.HighsModelStatus.kTimeLimit:
        raise EngineError(f"HiGHS ended with {status.name}")
    count_nodes(problem.solverModel.getInfo().mip_node_count)
    return Outcome.INFEASIBLE if problem.sol_status == pulp.LpSolutionInfeasible else _report_optimum(job)


def solve_with_cbc(job: Job) -> Outcome:
    seconds = max(0.1, min(job.effort, tuning.CBC_SHARE_OF_TIME * job.run.clock.remaining, 10**6))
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
        text = log.read_text("utf-8", errors="replace")
    summary = dict(re.findall(r"(?m)^(Lower bound|Enumerated nodes):\s+(-?[\d.]+)$", text))
    job.run.scoreboard.add_work("nodes", int(summary.get("Enumerated nodes", 0)))
    if problem.sol_status == pulp.LpSolutionIntegerFeasible:
        job.found(job.program.true_variables(lambda column: column.varValue))
    if "Lower bound" in summary:
        job.bounded(float(summary["Lower bound"]))
    # CBC also says "infeasible" when the time runs out while it preprocesses.
    if problem.status == pulp.LpStatusInfeasible and time.monotonic() - started < seconds:
        return Outcome.INFEASIBLE
    return _report_optimum(job)


def _report_optimum(job: Job) -> Outcome:
    problem = job.program.problem
    if problem.sol_status != pulp.LpSolutionOptimal:
        return Outcome.OPEN
    job.found(job.program.true_variables(lambda column: column.varValue))
    job.bounded(problem.objective.value())
    return Outcome.OPTIMAL


BACKENDS: dict[str, Callable[[Job], Outcome]] = {"highs": solve_with_highs, "cbc": solve_with_cbc}
