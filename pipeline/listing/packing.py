"""The layouts of a packing, from a walk of the cover search, or from SAT where that refuses."""

import math
from collections.abc import Callable, Iterator
from contextlib import closing

from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.engines import cover_search
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.cover_search.matrix import ExactCover
from gridproof.pipeline.engines.cover_search.moves import MoveList, plain_moves
from gridproof.pipeline.engines.cover_search.problem import Problem
from gridproof.pipeline.engines.cover_search.shortcuts import Hold, choose_hold, held
from gridproof.pipeline.engines.cover_search.symmetric import folded
from gridproof.pipeline.engines.cover_search.tight_walk import TightWalk
from gridproof.pipeline.engines.cover_search.traits import suits_tight_walk
from gridproof.pipeline.engines.cover_search.walk import Walk
from gridproof.pipeline.engines.threads import ThreadPool
from gridproof.pipeline.settings import Settings

# The table only spares the walk the dead ends that it has met before.
MOST_TABLE_BYTES = 2**25
CELLS_PER_BATCH = 2**14


def load_kernels(puzzle: Packing, settings: Settings) -> None:
    if not cover_search.refusal(puzzle, settings):
        cover_search.load_kernels(puzzle, settings)


def batches(run: Run, distinct: bool) -> Iterator[list[Answer]]:
    puzzle = run.puzzle
    assert isinstance(puzzle, Packing)
    if cover_search.refusal(puzzle, run.settings):
        from gridproof.pipeline.listing.solver import solved_batches  # PySAT is slow to load

        return solved_batches(run, distinct)
    moves = plain_moves(puzzle)
    is_tight = moves.moves and suits_tight_walk(puzzle)
    return (_tight_batches if is_tight else _scanned_batches)(run, moves, distinct)


def _tight_batches(run: Run, moves: MoveList, distinct: bool) -> Iterator[list[Answer]]:
    cover = ExactCover(moves)
    group = cover.group[:1] if distinct else cover.group
    walk, wanted = (
        TightWalk(cover, ThreadPool(1)),
        1 + CELLS_PER_BATCH // (len(moves.puzzle.board) * len(group)),
    )
    while not walk.is_finished:
        before = walk.positions
        layouts = walk.advance(run.settings.max_positions or math.inf, wanted)
        run.scoreboard.add_positions(walk.positions - before)
        images = (
            frozenset(map(one, pieces)) for class_size, pieces in layouts if class_size for one in group
        )
        yield list(map(moves.puzzle.answer_of, dict.fromkeys(images)))


def _scanned_batches(run: Run, plain: MoveList, distinct: bool) -> Iterator[list[Answer]]:
    puzzle, settings = plain.puzzle, run.settings
    moves, sense = folded(plain), puzzle.criterion.sense
    moves, is_listed = _one_of_each_class(moves) if distinct else (moves, lambda _: True)
    goal = None if settings.target is None else sense * settings.target
    wanted = 1 + CELLS_PER_BATCH // len(puzzle.board)
    with closing(ThreadPool(1)) as pool:
        walk = Walk(Problem(moves), pool, min(MOST_TABLE_BYTES, run.search_memory))
        while not walk.is_finished:
            before = walk.positions
            finds = walk.advance(settings.max_positions or math.inf, wanted, goal)
            run.scoreboard.add_positions(walk.positions - before)
            layouts = ((walk.problem.placements(found.plays), found.score) for found in finds)
            yield [
                puzzle.answer_of(pieces) | ({"value": sense * score} if sense else {})
                for pieces, score in layouts
                if is_listed(pieces)
            ]


def _one_of_each_class(moves: MoveList) -> tuple[MoveList, Callable[[list[Placement]], bool]]:
    """Moves that reach each class of layouts, and a test that one layout of each passes."""
    puzzle, hold = moves.puzzle, choose_hold(moves)
    if (
        hold.lead
        and len(hold.group) == len(puzzle.symmetries.motions)
        and len(puzzle.symmetries.like_sets) == puzzle.sets
    ):
        return held(moves, hold), lambda pieces: _is_first_held(hold, pieces)
    representative = puzzle.symmetries.representative
    return moves, lambda pieces: set(representative(pieces)) == set(pieces)


def _is_first_held(hold: Hold, pieces: list[Placement]) -> bool:
    """The only other images that the walk meets are those in which the lead piece stays where it is."""

    def spelt(layout: Iterator[Placement] | list[Placement]) -> list[tuple[object, ...]]:
        return sorted((*piece.key, sorted(piece.cells)) for piece in layout)

    lead = next(piece for piece in pieces if piece.key == hold.lead)
    return all(
        spelt(pieces) <= spelt(map(motion, pieces)) for motion in hold.group[1:] if motion(lead) == lead
    )
