"""Which engines work on an instance, when, and for what share of the time."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.packing.objectives import TERMS, TWIN_TERMS, R
from gridproof.encodings.puzzle import Puzzle
from gridproof.pipeline.engines.contract import Part, Run
from gridproof.pipeline.engines.table import load_engine
from gridproof.pipeline.loop.scheduler import Share, Stake
from gridproof.pipeline.loop.shared_ledger import SharedLedger
from gridproof.pipeline.settings import BEAM_ORDERS

# Each engine's weight while it achieves nothing, its weight while it achieves, and how fast that fades.
STEADY = Stake(100, 100)  # the search gives no sign before it ends a proof
LIKELY_PROVER = Stake(60, 110, half_life=30)  # a solver on a small model that suits it
OTHER_PROVER = Stake(12, 110, half_life=10)  # on a small model that suits the other better
OUTSIZED_PROVER = Stake(3, 110, half_life=10)  # on a large model
FINDER = Stake(12, 80, half_life=3)  # neighbourhoods in a small model
OUTSIZED_FINDER = Stake(4, 120, half_life=3)  # in a large one, beside the search
ONLY_FINDER = Stake(4, 120, half_life=30, first_credit=1)  # in a large one, with no search
SYMMETRIC_SEARCH = Stake(25, 300, half_life=10, first_credit=1)
SYMMETRIC_TRY = Stake(40, 100, half_life=30, first_credit=1)  # where any answer will do
DUAL_BOUND = Stake(8, 200, half_life=6, first_credit=1)

LARGE_MODEL = 8000  # places; past this a solver needs seconds to read the whole model, and seldom finishes it
ILP_TRIAL = 1.5  # working seconds for ILP's first bound; a linear program sees an argument at once or never
PLACES_A_SECOND = 2000  # where the value is a sum over the places, that trial grows with the model
HEAD_START = 0.5  # seconds for the first engine alone, which settle most small instances
FINDER_DELAY = 4  # neighbourhoods join after this many head starts, unless nothing else is likely to find
SYMMETRIC_DELAY = 5.0  # seconds without an answer, before a symmetric one is looked for
MOST_ENUMERATED = 5000  # a solver counts answer by answer, so it gives up once the search has met more
NAMED_HEAD_START = 10.0  # or a third of the time limit: a named engine has this long before the dual bound
FIRST_BOUND_SECONDS = 30.0  # the most that this bound may then take


def shares_for(run: Run, ledger: SharedLedger) -> list[Share]:
    engine = run.settings.engine
    if run.part.total > 1:
        return [_share_of_a_part(run), *_first_bound(replace(run, part=Part()), ledger)]
    if engine == "auto":
        return list(_automatic_shares(run, ledger))
    if engine == "search":
        return [Share(engine, run, STEADY), *_first_bound(run, ledger)]
    is_large = _places(run.puzzle) > LARGE_MODEL
    prover = Share(engine, run, OUTSIZED_PROVER if is_large else STEADY)
    # They stand in for the solver where its whole model is too large, but must not hide its failure.
    finders = [
        replace(share, is_wanted=lambda: "crashes" not in ledger.notes)
        for share in _neighbourhoods(run, is_large=is_large, has_search=False)
    ]
    return [prover, *finders, *_first_bound(run, ledger)]


def _automatic_shares(run: Run, ledger: SharedLedger) -> Iterator[Share]:
    is_large, has_search = _places(run.puzzle) > LARGE_MODEL, _takes("search", run)
    delay = 2 * HEAD_START if is_large else HEAD_START

    def may_finish() -> bool:
        return not (has_search and run.puzzle.criterion.counts and ledger.found > MOST_ENUMERATED)

    yield Share("search", run, STEADY)
    if central := _central_case(run.puzzle):
        yield Share("search", run.restricted_to(central), SYMMETRIC_SEARCH, 0 if is_large else 2 * HEAD_START)
    elif symmetric := _symmetric_case(run.puzzle):
        yield Share("search", run.restricted_to(symmetric), SYMMETRIC_TRY, SYMMETRIC_DELAY)
    if _takes("dual", run):
        yield Share("dual", run, DUAL_BOUND, 2 * HEAD_START)
    for solver in ("ilp", "sat"):
        is_likely = solver == _likelier_prover(run.puzzle) or not has_search
        stake = OUTSIZED_PROVER if is_large else LIKELY_PROVER if is_likely else OTHER_PROVER
        trial = _ilp_trial(run.puzzle) if solver == "ilp" else 0
        yield Share(solver, run, stake._replace(trial=trial), delay, is_wanted=may_finish)
    yield from _neighbourhoods(run, is_large=is_large, has_search=has_search)


def _neighbourhoods(run: Run, *, is_large: bool, has_search: bool) -> Iterator[Share]:
    if not _takes("neighbourhoods", run):
        return
    if is_large and not has_search:
        yield Share("neighbourhoods", run, ONLY_FINDER)
    else:
        yield Share("neighbourhoods", run, OUTSIZED_FINDER if is_large else FINDER, FINDER_DELAY * HEAD_START)


def _takes(engine: str, run: Run) -> bool:
    with suppress(ImportError):  # a broken installation is reported when the engine is started
        return load_engine(engine, run.puzzle).refusal(run.puzzle, run.settings) is None
    return True


def _places(puzzle: Puzzle) -> float:
    """Roughly the number of decisions in the whole model. A play of crosses has no limit."""
    if not isinstance(puzzle, Packing):
        return math.inf
    taken = sum(len(piece.cells) for piece in puzzle.given)
    settled = {piece.key for piece in puzzle.given if puzzle.stock[piece.key].most == 1}
    on_the_empty_board = sum(puzzle.count_places(*key) for key in puzzle.stock if key not in settled)
    return on_the_empty_board * (1 - taken / len(puzzle.board))


def _likelier_prover(puzzle: Puzzle) -> str | None:
    """A linear program is strong where the value is a sum over the places. Neither solver counts fast."""
    if puzzle.criterion.counts:
        return None
    weights = puzzle.weights if isinstance(puzzle, Packing) else {}
    return "ilp" if weights and weights.keys() <= set(TERMS) - set(TWIN_TERMS) else "sat"


def _ilp_trial(puzzle: Puzzle) -> float:
    if _likelier_prover(puzzle) == "ilp":
        return ILP_TRIAL + _places(puzzle) / PLACES_A_SECOND
    return ILP_TRIAL if puzzle.criterion.takes_any_answer and _places(puzzle) <= LARGE_MODEL else 0


def _share_of_a_part(run: Run) -> Share:
    """Engines divide the work in different ways, so all parts must use the same one."""
    engine = run.settings.engine
    if engine == "auto":
        engine = "search" if _takes("search", run) else "sat"
    is_heuristic = engine == "search" and run.settings.search_mode == "heuristic"
    return Share(engine, _varied(run) if is_heuristic else run, STEADY)


def _varied(run: Run) -> Run:
    """The whole instance, with this part's own random seed and scan order."""
    settings, number = run.settings, run.part.number
    order = BEAM_ORDERS[number % len(BEAM_ORDERS)] if settings.scan_order == "auto" else settings.scan_order
    settings = replace(settings, random_seed=settings.random_seed + number, scan_order=order)
    return replace(run, settings=settings, part=Part())


def _first_bound(run: Run, ledger: SharedLedger) -> list[Share]:
    """Every max-r run reports a dual bound. Without a clock it comes last, so that it disturbs nothing."""
    if not _takes("dual", run):
        return []
    delay = min(NAMED_HEAD_START, run.clock.limit / 3) if math.isfinite(run.clock.limit) else math.inf
    return [Share("dual", run, DUAL_BOUND, delay, FIRST_BOUND_SECONDS, lambda: "dual" not in ledger.provers)]


def _symmetric_case(puzzle: Puzzle) -> Packing | None:
    """A layout that a half turn keeps has half as many pieces to place."""
    if (
        not isinstance(puzzle, Packing)
        or not puzzle.criterion.takes_any_answer
        or puzzle.lattice is not SQUARE
    ):
        return None
    if puzzle.symmetry != "none" or puzzle.given or puzzle.half_turn(puzzle.board) != puzzle.board:
        return None
    if puzzle.has_twins:
        return replace(puzzle, symmetry="central")
    unpaired = sum(piece.least == piece.most and piece.least % 2 for piece in puzzle.stock.values())
    return replace(puzzle, symmetry="half-turn") if unpaired <= 1 else None


def _central_case(puzzle: Puzzle) -> Packing | None:
    """For the largest r: a half turn puts twins far apart, and leaves half as many pieces to place."""
    if not isinstance(puzzle, Packing) or not puzzle.criterion.maximises(R):
        return None
    if puzzle.symmetry != "none" or puzzle.half_turn(puzzle.board) != puzzle.board:
        return None
    twins = {Placement(letter, 1 - index, puzzle.half_turn(cells)) for letter, index, cells in puzzle.given}
    forced = twins.union(puzzle.given)
    covered = [cell for piece in forced for cell in piece.cells]
    fits = len({piece.key for piece in forced}) == len(forced) and len(set(covered)) == len(covered)
    return replace(puzzle, symmetry="central") if fits else None
