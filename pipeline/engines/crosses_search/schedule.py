"""Which searches a question gets, and how they take turns."""

from dataclasses import dataclass
from itertools import islice

from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.crosses_search import tuning
from gridproof.pipeline.engines.crosses_search.best import guess_best, prove_best
from gridproof.pipeline.engines.crosses_search.context import Context, Work
from gridproof.pipeline.engines.crosses_search.order import restore_order
from gridproof.pipeline.engines.crosses_search.tally import count_by_islands, count_by_listing
from gridproof.pipeline.engines.threads import ThreadPool


@dataclass
class Search:
    """One search and the positions that it has had."""

    work: Work[None]
    is_proof: bool = False
    positions: int = 0

    @property
    def charge(self) -> int:
        favoured = min(self.positions, tuning.HEAD_START) if self.is_proof else 0
        return self.positions - favoured + favoured // tuning.HEAD_START_SHARE


def work(run: Run, pool: ThreadPool) -> Work[None]:
    context = Context(run, pool)
    if context.puzzle.criterion.takes_any_answer:
        restore_order(context.puzzle, run.scoreboard)
        return
    searches = _searches(context)
    # Turns go by positions, never by the clock, so that a run can be repeated.
    while searches and not context.is_spent and not run.scoreboard.snapshot().done:
        search, before = min(searches, key=lambda search: search.charge), context.positions
        try:
            next(search.work)
        except StopIteration:
            searches.remove(search)
        search.positions += context.positions - before
        yield


def _searches(context: Context) -> list[Search]:
    mode = context.run.settings.search_mode
    if context.puzzle.criterion.counts:
        return [
            Search(count_by_listing(context), is_proof=True),
            Search(count_by_islands(context), is_proof=True),
        ]
    if mode == "heuristic":
        return [Search(guess_best(context))]
    guess = _first_step(guess_best(context)) if mode == "exhaustive" else guess_best(context)
    return [Search(guess), Search(prove_best(context), is_proof=True)]


def _first_step(guess: Work[None]) -> Work[None]:
    yield from islice(guess, 1)
