"""First any answer, by whichever way gives one sooner, and then better ones."""

import time
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from gridproof.encodings.model.constraints import ModelTooLargeError
from gridproof.encodings.model.encoding import Query
from gridproof.encodings.packing import Packing
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.neighbourhoods import tuning
from gridproof.pipeline.engines.neighbourhoods.growing import grow
from gridproof.pipeline.engines.neighbourhoods.walk import Walk, solvers_of
from gridproof.pipeline.engines.neighbourhoods.zones import Layout
from gridproof.pipeline.puzzles import encode


def find_answers(run: Run) -> Iterator[None]:
    puzzle, scoreboard = run.puzzle, run.scoreboard
    assert isinstance(puzzle, Packing)

    def offer(layout: Layout, solver: str) -> int | None:
        return scoreboard.offer(puzzle.answer_of(layout), solver)

    walk = Walk(run, puzzle, offer, Random(run.settings.random_seed))
    yield from _first_answer(walk)
    while walk.sense and (snapshot := scoreboard.snapshot()).answers and not snapshot.done:
        if walk.is_better(snapshot.best, walk.record):
            walk.move_to(puzzle.placements_in(snapshot.answers[0]), snapshot.best)
        if not walk.step():
            return
        yield


def _first_answer(walk: Walk) -> Iterator[None]:
    """Growing has the first seconds to itself, and then the two ways get equal time."""
    seconds = {grow(walk): 0.0}
    if "sat" in solvers_of(walk.run):
        seconds[_whole_at_once(walk.run, walk.random)] = tuning.GROWING_ALONE
    while seconds and not (snapshot := walk.run.scoreboard.snapshot()).answers and not snapshot.done:
        way, began = min(seconds, key=seconds.__getitem__), time.process_time()
        has_more = next(way, True) is None
        seconds[way] += time.process_time() - began
        if not has_more:
            del seconds[way]
        yield


def _whole_at_once(run: Run, random: Random) -> Iterator[None]:
    from gridproof.pipeline.engines.sat.finding import any_solution  # an ILP run need not load it

    conflicts = tuning.FIRST_CONFLICTS
    with suppress(ModelTooLargeError):
        while True:
            encoding = encode(run.puzzle, Query(), run.settings.memory_limit_mb)
            is_settled, true = any_solution(encoding, conflicts, random)
            if true is not None:
                run.scoreboard.offer(encoding.decode(true), "sat")
            if is_settled:
                return
            run.scoreboard.add_work("conflicts", conflicts)
            conflicts *= 2
            yield
