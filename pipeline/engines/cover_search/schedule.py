"""Shares a run's positions between the exhaustive walk and the beam."""

from collections.abc import Iterator
from contextlib import closing

from gridproof.encodings.packing import Packing, PieceSet
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.cover_search.beam import find
from gridproof.pipeline.engines.cover_search.context import Context
from gridproof.pipeline.engines.cover_search.lane import first_lane
from gridproof.pipeline.engines.cover_search.layers import batches_of_children
from gridproof.pipeline.engines.cover_search.moves import plain_moves
from gridproof.pipeline.engines.cover_search.problem import Problem
from gridproof.pipeline.engines.cover_search.proving import Proof
from gridproof.pipeline.engines.cover_search.table import Table
from gridproof.pipeline.engines.threads import ThreadPool

# Work is shared by positions, not by the clock, so that `max_positions` repeats exactly.
WALK_HEAD_START = 200_000
BEAM_SHARE = 2  # positions for each one that a thread of the walk has had
BEAM_MEMORY = 0.4


def load_kernels() -> None:
    """The kernels take the same types whatever the puzzle, so the smallest one serves."""
    cell = frozenset([(0, 0)])
    problem = Problem(plain_moves(Packing("count", (1, 1), cell, (PieceSet({"A": cell}),))))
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
    run, settings = context.run, context.run.settings
    is_count = context.puzzle.criterion.counts
    # A part may count no layout but its own.
    only_walks = settings.search_mode == "exhaustive" or (is_count and run.part.total > 1)
    if settings.search_mode == "heuristic" and not only_walks:
        return find(context, run.search_memory)
    if only_walks or (is_count and not settings.stop_after):
        return Proof(context, run.search_memory).steps()
    return _in_turns(context)


def _in_turns(context: Context) -> Iterator[None]:
    memory = int(BEAM_MEMORY * context.run.search_memory)
    proof, beam = Proof(context, context.run.search_memory - memory), find(context, memory)
    for _ in proof.steps():
        yield
        due = BEAM_SHARE * (proof.positions - WALK_HEAD_START) / context.pool.threads
        while context.positions - proof.positions < due and context.wants_answers:
            if next(beam, StopIteration) is StopIteration:
                break
            yield
