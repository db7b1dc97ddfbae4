"""Shares a run's positions between the exhaustive walk and its helper: the beam, or the estimate."""

from collections.abc import Callable, Iterator
from contextlib import closing
from typing import NamedTuple

from gridproof.encodings.packing import Packing
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.cover_search.beam import find
from gridproof.pipeline.engines.cover_search.context import Context
from gridproof.pipeline.engines.cover_search.estimate import estimate
from gridproof.pipeline.engines.cover_search.lane import first_lane
from gridproof.pipeline.engines.cover_search.layers import batches_of_children
from gridproof.pipeline.engines.cover_search.moves import plain_moves
from gridproof.pipeline.engines.cover_search.problem import Problem
from gridproof.pipeline.engines.cover_search.proving import Proof
from gridproof.pipeline.engines.cover_search.table import Table
from gridproof.pipeline.engines.threads import ThreadPool


class Helper(NamedTuple):
    """Work is shared by positions, not by the clock, so that `max_positions` repeats exactly."""

    steps: Callable[[Context, int], Iterator[None]]
    head_start: int  # of the walk
    share: float  # its positions for each of one walking thread
    memory: float


BEAM = Helper(find, head_start=200_000, share=2.0, memory=0.4)
ESTIMATE = Helper(estimate, head_start=5_000_000, share=0.1, memory=0.05)


def load_kernels() -> None:
    """The kernels take the same types whatever the puzzle, so the smallest one serves."""
    cell = frozenset([(0, 0)])
    problem = Problem(plain_moves(Packing("count", 1, 1, cell, {"A": cell}, sets=1)))
    table = Table(problem.layout.words, 1, 0)
    table.add_limb()
    first_lane(problem).load_kernels(table.slots)
    next(batches_of_children(problem, problem.start()))


def search(run: Run, puzzle: Packing) -> Iterator[None]:
    # Threads race for the table, so a run that must repeat has one.
    with closing(ThreadPool(1 if run.settings.max_positions else run.threads)) as pool:
        context = Context(run, puzzle, pool)
        for _ in _work(context):
            if context.positions_left <= 0 or run.scoreboard.snapshot().done:
                return
            yield


def _work(context: Context) -> Iterator[None]:
    run, is_count = context.run, context.puzzle.criterion.counts
    helper = ESTIMATE if is_count and not run.settings.stop_after else BEAM
    # A part may count no layout but its own.
    if run.settings.search_mode == "exhaustive" or (is_count and run.part.total > 1):
        return Proof(context, run.search_memory).steps()
    if run.settings.search_mode == "heuristic":
        return helper.steps(context, run.search_memory)
    return _in_turns(context, helper)


def _in_turns(context: Context, helper: Helper) -> Iterator[None]:
    memory = int(helper.memory * context.run.search_memory)
    proof, helping = Proof(context, context.run.search_memory - memory), helper.steps(context, memory)
    walked = 0
    before = context.positions
    for _ in proof.steps():
        walked += context.positions - before
        yield
        due = helper.share * (walked - helper.head_start) / context.pool.threads
        while context.positions - walked < due and (helper is ESTIMATE or context.wants_answers):
            if next(helping, StopIteration) is StopIteration:
                break
            yield
        before = context.positions
