"""Shares a run's positions between the exhaustive walk and the beam."""

from collections.abc import Iterator
from contextlib import closing

from gridproof.encodings.packing import Packing
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.cover_search.beam import batches_of_children
from gridproof.pipeline.engines.cover_search.context import Context
from gridproof.pipeline.engines.cover_search.finding import find
from gridproof.pipeline.engines.cover_search.lane import first_lane
from gridproof.pipeline.engines.cover_search.moves import plain_moves
from gridproof.pipeline.engines.cover_search.problem import Problem
from gridproof.pipeline.engines.cover_search.proving import Proof
from gridproof.pipeline.engines.cover_search.table import Table
from gridproof.pipeline.engines.threads import ThreadPool
from gridproof.pipeline.settings import Settings

# Work is shared by positions, not by the clock, so that `max_positions` repeats exactly.
WALK_HEAD_START = 300_000
WALK_POSITIONS_PER_BEAM_POSITION = 2
BEAM_MEMORY = 0.4


def uses_beam(puzzle: Packing, settings: Settings) -> bool:
    """A count gains from it only if a few answers will do. Those of a part must be its own."""
    if puzzle.criterion.counts and settings.search_mode != "heuristic":
        return settings.search_mode == "auto" and settings.stop_after is not None and settings.parts == 1
    return settings.search_mode != "exhaustive"


def load_kernels(puzzle: Packing, settings: Settings) -> None:
    """Whatever the puzzle, the kernels take the same types, so the smallest puzzle serves."""
    cell = frozenset([(0, 0)])
    problem = Problem(plain_moves(Packing("count", 1, 1, cell, {"A": cell}, sets=1)))
    table = Table(problem.layout.words, 1, 0)
    table.add_limb()
    first_lane(problem).load_kernels(table.slots)
    if uses_beam(puzzle, settings) or settings.parts > 1:
        next(batches_of_children(problem, problem.start()))


def search(run: Run, puzzle: Packing) -> Iterator[None]:
    # Threads race for the table, so a run that must repeat has one.
    with closing(ThreadPool(1 if run.settings.max_positions else run.threads)) as pool:
        context = Context(run, puzzle, pool)
        if run.settings.search_mode == "heuristic":
            work = find(context, run.search_memory)
        elif uses_beam(puzzle, run.settings):
            work = _in_turns(context)
        else:
            work = Proof(context, run.search_memory).steps()
        for _ in work:
            if context.positions_left <= 0 or run.scoreboard.snapshot().done:
                return
            yield


def _in_turns(context: Context) -> Iterator[None]:
    beam_memory = int(BEAM_MEMORY * context.run.search_memory)
    proof, beam = Proof(context, context.run.search_memory - beam_memory), find(context, beam_memory)
    owed = -WALK_HEAD_START // WALK_POSITIONS_PER_BEAM_POSITION
    before = context.positions
    for _ in proof.steps():
        yield
        owed += (context.positions - before) // (WALK_POSITIONS_PER_BEAM_POSITION * context.pool.threads)
        while owed > 0 and (context.sense or context.answers_lacking):
            before = context.positions
            if next(beam, StopIteration) is StopIteration:
                break
            owed -= context.positions - before
            yield
        before = context.positions
