"""The search for crosses, on the unbounded grid. docs/methods/crosses-search.md explains its parts."""

from collections.abc import Iterator
from contextlib import closing

from gridproof.encodings.crosses.rules import Crosses
from gridproof.encodings.puzzle import Puzzle, unknown_rule
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.threads import ThreadPool
from gridproof.pipeline.instance import Settings

BLOCKING = False
UNDERSTOOD = ("final", "symmetry: none", "symmetry: mirror", "symmetry: central", "symmetry: quarter")


def refusal(puzzle: Puzzle, settings: Settings) -> str | None:
    return (
        unknown_rule(puzzle, UNDERSTOOD) if isinstance(puzzle, Crosses) else "this search plays crosses only"
    )


def load_kernels(puzzle: Puzzle, settings: Settings) -> None:
    if not puzzle.criterion.takes_any_answer:  # an order of moves needs no search
        from gridproof.pipeline.engines.crosses_search.warm_up import warm_up

        warm_up()


def steps(run: Run) -> Iterator[None]:
    # Numba is slow to import, and `refusal` is asked while a config is being checked.
    from gridproof.pipeline.engines.crosses_search import schedule

    with closing(ThreadPool(run.threads)) as pool, closing(schedule.work(run, pool)) as work:
        yield from work
