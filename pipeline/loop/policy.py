"""Which engines work on an instance, when, and for what share of the time."""

import math
from dataclasses import replace

from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.packing.objectives import R
from gridproof.encodings.puzzle import Puzzle
from gridproof.pipeline.engines.clock import Clock
from gridproof.pipeline.engines.contract import Part, Run
from gridproof.pipeline.engines.table import load_engine
from gridproof.pipeline.loop.scheduler import Share, Weight
from gridproof.pipeline.loop.shared_ledger import SharedLedger
from gridproof.pipeline.settings import BEAM_ORDERS

# The search settles most small instances within this time, and starting a solver would only delay it.
SEARCH_HEAD_START = 1.0
# With this many pieces left to place, SAT and ILP seldom find any layout. They are as far behind on crosses.
MANY_PIECES = 18
WEIGHTS_FOR_THE_SEARCH = {"search": 85, "sat": 7, "ilp": 2}
WEIGHTS = {"search": 55, "sat": 33, "ilp": 12}
ILP_TRIAL_WEIGHT, ILP_TRIAL_SECONDS = 300, 3.0
FINISHER_WEIGHT, FINISHER_SECONDS = 4, 2.0
EARLY_SYMMETRIC_WEIGHT, LATE_SYMMETRIC_WEIGHT = 250, 25
FIRST_BOUND_WEIGHT, EARLY_BOUNDS_WEIGHT, LATE_BOUNDS_WEIGHT = 300, 150, 8
# The dual bound falls fast for its first few working seconds, and slowly from then on.
EARLY_BOUNDS_SECONDS = 45.0
# A named engine has this long, or a third of the time limit, to settle the question by itself.
NAMED_HEAD_START = 10.0
FIRST_BOUND_SECONDS = 30.0


def shares_for(run: Run, ledger: SharedLedger) -> list[Share]:
    engine, whole = run.settings.engine, replace(run, part=Part())
    if run.part.total > 1:
        engine = _engine_for_parts(run)
        if engine == "search" and run.settings.search_mode == "heuristic":
            run = _varied(run)
    if engine == "auto":
        return _automatic_shares(run, ledger)
    return [Share(engine, lambda: run, _steady(100)), *_first_bound(whole, ledger)]


def _engine_for_parts(run: Run) -> str:
    """Engines divide the work in different ways, so all parts must use the same one."""
    if run.settings.engine != "auto":
        return run.settings.engine
    return "sat" if load_engine("search", run.puzzle).refusal(run.puzzle, run.settings) else "search"


def _varied(run: Run) -> Run:
    """The whole instance, with this part's own random seed and scan order."""
    settings, number = run.settings, run.part.number
    order = BEAM_ORDERS[number % len(BEAM_ORDERS)] if settings.scan_order == "auto" else settings.scan_order
    settings = replace(settings, random_seed=settings.random_seed + number, scan_order=order)
    return replace(run, settings=settings, part=Part())


def _first_bound(run: Run, ledger: SharedLedger) -> list[Share]:
    """Every max-r run reports a dual bound. Without a clock it comes last, so that it disturbs nothing."""
    if not _seeks_largest_r(run.puzzle):
        return []
    delay = min(NAMED_HEAD_START, run.clock.limit / 3) if math.isfinite(run.clock.limit) else math.inf
    weight = _dual_weight(ledger, later=_steady(0))
    return [Share("dual", lambda: run, weight, delay, allowance=FIRST_BOUND_SECONDS)]


def _automatic_shares(run: Run, ledger: SharedLedger) -> list[Share]:
    suits_solvers = isinstance(run.puzzle, Packing) and not _has_many_pieces(run.puzzle)
    weights = WEIGHTS if suits_solvers else WEIGHTS_FOR_THE_SEARCH
    delay = SEARCH_HEAD_START / 2 if suits_solvers else SEARCH_HEAD_START
    # A linear relaxation sees colouring and counting arguments, and it does so at once or not at all.
    first_weight = ILP_TRIAL_WEIGHT if suits_solvers and not run.puzzle.criterion.counts else weights["ilp"]
    ilp_weight = _falling(run.clock, ILP_TRIAL_SECONDS, first_weight, weights["ilp"])
    return [
        Share("search", lambda: run, _steady(weights["search"])),
        *_symmetric_search(run),
        *_dual_bounds(run, ledger),
        Share("ilp", lambda: run, ilp_weight, delay),
        Share("sat", lambda: run, _steady(weights["sat"]), delay),
        _finisher(run),
    ]


def _dual_bounds(run: Run, ledger: SharedLedger) -> list[Share]:
    if not _seeks_largest_r(run.puzzle):
        return []
    later = _falling(run.clock, EARLY_BOUNDS_SECONDS, EARLY_BOUNDS_WEIGHT, LATE_BOUNDS_WEIGHT)
    return [Share("dual", lambda: run, _dual_weight(ledger, later), SEARCH_HEAD_START)]


def _seeks_largest_r(puzzle: Puzzle) -> bool:
    return isinstance(puzzle, Packing) and puzzle.has_plain_sets and puzzle.criterion.maximises(R)


def _has_many_pieces(puzzle: Puzzle) -> bool:
    """Copies of a piece do not count: they add nothing to a model."""
    if not isinstance(puzzle, Packing):
        return False
    return len(puzzle.stock) - len({piece.key for piece in puzzle.given}) >= MANY_PIECES


def _steady(weight: float) -> Weight:
    return lambda: weight


def _dual_weight(ledger: SharedLedger, later: Weight) -> Weight:
    return lambda: later() if "dual" in ledger.provers else FIRST_BOUND_WEIGHT


def _falling(clock: Clock, seconds: float, early: float, late: float) -> Weight:
    return lambda: early if clock.elapsed < seconds else late


def _symmetric_search(run: Run) -> list[Share]:
    """A half turn puts twins far apart, and leaves half as many pieces to place."""
    puzzle = run.puzzle
    if not isinstance(puzzle, Packing) or not _seeks_largest_r(puzzle) or not _may_be_central(puzzle):
        return []
    narrower = run.restricted_to(replace(puzzle, symmetry="central"))
    weight = _falling(run.clock, run.clock.limit / 2, EARLY_SYMMETRIC_WEIGHT, LATE_SYMMETRIC_WEIGHT)
    delay = 0 if _has_many_pieces(puzzle) else SEARCH_HEAD_START
    return [Share("search", lambda: narrower, weight, delay)]


def _may_be_central(puzzle: Packing) -> bool:
    if puzzle.symmetry != "none" or puzzle.half_turn(puzzle.board) != puzzle.board:
        return False
    twins = {Placement(letter, 1 - colour, puzzle.half_turn(cells)) for letter, colour, cells in puzzle.given}
    forced = twins.union(puzzle.given)
    names = {(piece.name, piece.colour) for piece in forced}
    covered = [cell for piece in forced for cell in piece.cells]
    return len(names) == len(forced) and len(set(covered)) == len(covered)


def _finisher(run: Run) -> Share:
    """SAT completes the search's partial layouts, the newest first."""
    return Share(
        "sat",
        lambda: run.restricted_to(run.leads.pop()),
        _steady(FINISHER_WEIGHT),
        SEARCH_HEAD_START,
        FINISHER_SECONDS,
        has_another_run=lambda: bool(run.leads),
    )
