"""Choose the exhaustive walks of a run, and their scan orders."""

from gridproof.encodings.packing import Packing
from gridproof.encodings.packing.objectives import R
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.packing_search.bitboards import smallest_size
from gridproof.pipeline.engines.packing_search.burden import can_order_by_burden
from gridproof.pipeline.engines.packing_search.counter import PositionCounter
from gridproof.pipeline.engines.packing_search.descent import Descent, PricedCount
from gridproof.pipeline.engines.packing_search.exhaustive import Exhaustive
from gridproof.pipeline.engines.packing_search.kernels.sieve_structs import SIDE
from gridproof.pipeline.engines.packing_search.problem import Problem
from gridproof.pipeline.engines.packing_search.sieve_tables import can_sift
from gridproof.pipeline.engines.packing_search.strategies import is_roomy, wants_large_r
from gridproof.pipeline.engines.packing_search.symmetry_breaking import describe_group
from gridproof.pipeline.engines.threads import ThreadPool
from gridproof.pipeline.settings import Settings


def walks_for(run: Run, puzzle: Packing, pool: ThreadPool, counter: PositionCounter) -> list[Exhaustive]:
    """Each is complete by itself. Prices gain much where r is near its bound, and lose where it is not."""
    settings, problem = run.settings, walk_problem(puzzle)
    may_price = settings.symmetry_breaking and can_price(problem)
    if puzzle.criterion.counts:
        # Two parts could meet images of one layout, and a plain walk that is under way goes on.
        is_priced = may_price and (settings.scan_order, run.part.total) == ("priced", 1)
        if is_priced and not run.scoreboard.saved_search(Exhaustive.SAVED_AS):
            return [PricedCount(run, problem, "priced", pool, counter)]
        may_price = False
    if may_price and settings.scan_order == "priced":
        return [Descent(run, problem, "priced", pool, counter)]
    walks = [Exhaustive(run, problem, _scan_order(run, problem), pool, counter)]
    if may_price and (settings.scan_order, settings.search_mode, run.part.total) == ("auto", "exhaustive", 1):
        walks.append(Descent(run, walk_problem(puzzle), "priced", pool, counter))
    return walks


def may_sift(puzzle: Packing, settings: Settings) -> bool:
    """A quick test that never misses a run with a sieve."""
    is_asked = settings.scan_order == "priced" or (
        settings.search_mode in ("exhaustive", "estimate") and settings.scan_order in ("auto", "quadrants")
    )
    return is_asked and puzzle.contact == "none" and smallest_size(puzzle) == (SIDE, SIDE)


def walk_problem(puzzle: Packing) -> Problem:
    problem = Problem(puzzle, "rows")
    is_r_limited = puzzle.r_at_most is not None or puzzle.r_at_least is not None
    problem.rules["tracks_r"] = is_r_limited or puzzle.criterion.measure == R
    describe_group(problem, puzzle.symmetries.group())
    return problem


def can_price(problem: Problem) -> bool:
    return wants_large_r(problem.puzzle) and can_sift(problem)


def _scan_order(run: Run, problem: Problem) -> str:
    settings, puzzle = run.settings, problem.puzzle
    if settings.scan_order != "auto":
        return "quadrants" if settings.scan_order == "priced" else settings.scan_order
    division = run.scoreboard.saved_search("division") if run.part.total > 1 else None
    if division and division["scheme"] == "prefixes":  # so that this part merges with the stored ones
        return str(division["scan_order"])
    if puzzle.symmetry == "central":
        return "corners"
    may_weigh = settings.symmetry_breaking and can_order_by_burden(problem)
    return "quadrants" if may_weigh and not is_roomy(puzzle) else "halves"
