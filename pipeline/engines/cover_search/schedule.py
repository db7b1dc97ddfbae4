"""Shares a run's positions between the exhaustive walk and the beam."""

from collections.abc import Iterator
from contextlib import closing

from gridproof.encodings.packing import Packing, PieceSet
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.cover_search import tuning
from gridproof.pipeline.engines.cover_search.beam import find
from gridproof.pipeline.engines.cover_search.context import Context
from gridproof.pipeline.engines.cover_search.dead_cells import DeadCells
from gridproof.pipeline.engines.cover_search.lane import first_lane
from gridproof.pipeline.engines.cover_search.layers import batches_of_children
from gridproof.pipeline.engines.cover_search.matrix import ExactCover
from gridproof.pipeline.engines.cover_search.moves import plain_moves
from gridproof.pipeline.engines.cover_search.problem import Problem
from gridproof.pipeline.engines.cover_search.proving import CrampedError, Proof
from gridproof.pipeline.engines.cover_search.race import Race
from gridproof.pipeline.engines.cover_search.table import Table
from gridproof.pipeline.engines.cover_search.tight_walk import TightWalk
from gridproof.pipeline.engines.cover_search.traits import suits_tight_walk
from gridproof.pipeline.engines.threads import ThreadPool


def load_kernels(puzzle: Packing) -> None:
    """The kernels take the same types whatever the puzzle, so the smallest one serves."""
    cell = frozenset([(0, 0)])
    moves = plain_moves(Packing("count", (1, 1), cell, (PieceSet({"A": cell}),)))
    if suits_tight_walk(puzzle):
        TightWalk(ExactCover(moves), ThreadPool(1)).advance(1)
    problem = Problem(moves)
    DeadCells(problem).count(problem.start())
    table = Table(problem.layout.words, 1, 0)
    table.add_limb()
    first_lane(problem).load_kernels(table.slots)
    next(batches_of_children(problem, problem.start()))


def search(run: Run, puzzle: Packing) -> Iterator[None]:
    # Threads race for the table, so a run that must repeat has one.
    with closing(ThreadPool(1 if run.settings.max_positions else run.threads)) as pool:
        context = Context(run, puzzle, pool)
        try:
            for _ in _work(context):
                if context.positions_left <= 0 or run.scoreboard.snapshot().done:
                    return
                yield
        except CrampedError:
            cause = f"it would have exceeded memory_limit_mb ({run.settings.memory_limit_mb})"
            run.scoreboard.note("limits", [f"The search stopped: {cause}."])


def _work(context: Context) -> Iterator[None]:
    run, settings = context.run, context.run.settings
    is_count = context.puzzle.criterion.counts
    # A part may count no layout but its own.
    only_walks = settings.search_mode == "exhaustive" or (is_count and run.part.total > 1)
    if settings.search_mode == "heuristic" and not only_walks:
        return find(context, run.search_memory)
    if only_walks or (is_count and not settings.stop_after):
        return _proof(context, run.search_memory).steps()
    return _in_turns(context)


def _proof(context: Context, memory: int) -> Proof | Race:
    """A split run has no race. It scans where numbers of copies are open, as those merge well."""
    puzzle, run = context.puzzle, context.run
    if not (run.settings.symmetry_breaking and context.plain.moves and suits_tight_walk(puzzle)):
        return Proof(context, memory)
    has_open_copies = any(piece.most > max(1, piece.least) for piece in puzzle.stock.values())
    return (Proof if run.part.total > 1 and has_open_copies else Race)(context, memory)


def _in_turns(context: Context) -> Iterator[None]:
    """Work is shared by positions, not by the clock, so that `max_positions` repeats exactly."""
    memory = int(tuning.BEAM_MEMORY * context.run.search_memory)
    proof, beam = _proof(context, context.run.search_memory - memory), find(context, memory)
    share = tuning.BEAM_SHARE_OF_A_RACE if isinstance(proof, Race) else tuning.BEAM_SHARE
    for _ in proof.steps():
        yield
        due = share * (proof.positions - tuning.WALK_HEAD_START) / context.pool.threads
        while context.positions - proof.positions < due and context.wants_answers:
            if next(beam, StopIteration) is StopIteration:
                break
            yield
