"""Which searches a question gets, and how they take turns."""

from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import islice

from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.crosses_search.best import guess_best, prove_best
from gridproof.pipeline.engines.crosses_search.crew import Crew, Work
from gridproof.pipeline.engines.crosses_search.order import restore_order
from gridproof.pipeline.engines.crosses_search.tally import count_by_islands, count_by_listing
from gridproof.pipeline.engines.crosses_search.warm_up import warm_up

# Most seeds are settled within this many positions, so until then a proof gets the larger share.
HEAD_START, HEAD_START_SHARE = 10_000_000, 8


@dataclass
class Search:
    """One search and the positions that it has had."""

    work: Work[None]
    is_proof: bool = False
    positions: int = 0

    @property
    def charge(self) -> int:
        favoured = min(self.positions, HEAD_START) if self.is_proof else 0
        return self.positions - favoured + favoured // HEAD_START_SHARE


def work(run: Run, pool: Executor) -> Work[None]:
    crew = Crew(run, pool)
    if crew.puzzle.objective == "order":
        restore_order(crew.puzzle, run.scoreboard)
        return
    with run.clock.compiling():
        warm_up()
    searches = _searches(crew)
    # Turns go by positions, never by the clock, so that a run can be repeated.
    while searches and not crew.is_spent and not run.scoreboard.standing().done:
        search, before = min(searches, key=lambda search: search.charge), crew.positions
        try:
            next(search.work)
        except StopIteration:
            searches.remove(search)
        search.positions += crew.positions - before
        yield


def _searches(crew: Crew) -> list[Search]:
    mode = crew.run.settings.search_mode
    if crew.puzzle.objective == "count":
        return [Search(count_by_listing(crew), is_proof=True), Search(count_by_islands(crew), is_proof=True)]
    if mode == "heuristic":
        return [Search(guess_best(crew))]
    guess = _first_step(guess_best(crew)) if mode == "exhaustive" else guess_best(crew)
    return [Search(guess), Search(prove_best(crew), is_proof=True)]


def _first_step(guess: Work[None]) -> Work[None]:
    yield from islice(guess, 1)
