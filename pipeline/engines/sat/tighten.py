"""Find an answer, ask the same solver for a better one, and certify the last "no"."""

from collections.abc import Generator, Iterator

from gridproof.encodings.model.constraints import ModelTooLargeError
from gridproof.pipeline.certificates.checking import ProofError
from gridproof.pipeline.certificates.refutation import certify
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.incremental import IncrementalModel, SizeLimitError
from gridproof.pipeline.engines.sat.cadical import Cadical
from gridproof.pipeline.errors import EngineError, InputError
from gridproof.pipeline.puzzles import encode
from gridproof.pipeline.results.evidence import Evidence

# How many slices go to answers within the horizon, before an escape may move it.
SLICES_WITHIN_HORIZON = 2
# A tightened solver that stays silent this long is probably refuting, which a new one can do with a proof.
SLICES_BEFORE_RESTART = 10
CLAIM = Evidence("solver-claim", "sat")


def tighten(run: Run) -> Iterator[None]:
    incremental = IncrementalModel(run, "sat", is_linear=False)
    proof_limit = None if run.is_restricted else run.settings.proof_limit_mb * 2**20
    try:
        while incremental.restate():
            solver = Cadical(incremental.encoding.model, run.settings.random_seed, proof_limit)
            if (yield from _runs_dry(incremental, solver)):
                break
        else:
            return
    except (ModelTooLargeError, SizeLimitError) as error:
        incremental.note_stop(error)
        return
    proves_no_bound = bool(incremental.known) and not incremental.is_count and not incremental.encoding.sense
    if run.is_restricted or proves_no_bound:
        incremental.conclude(CLAIM)
        return
    incremental.conclude(CLAIM, certifying=True)
    if solver.is_tightened:
        del solver  # to free its memory first
        solver = Cadical(encode(run.puzzle, incremental.query).model, run.settings.random_seed, proof_limit)
        yield from _refute_again(solver)
    incremental.conclude(_best_evidence(incremental, solver))


def _runs_dry(incremental: IncrementalModel, solver: Cadical) -> Generator[None, None, bool]:
    """Report solutions until there is none left (True), or until it is time for a new solver (False)."""
    slices = silent = 0
    stays_within = not incremental.is_whole
    while True:
        outcome = solver.solve_a_slice([-incremental.encoding.escapes] if stays_within else [])
        if outcome:
            incremental.take(solver.true_variables())
            silent = 0
        elif outcome is None:
            slices, silent = slices + 1, silent + 1
            stays_within &= silent < SLICES_WITHIN_HORIZON
        elif stays_within:
            stays_within = False
        else:
            return True
        yield
        if not incremental.follow():
            return False
        solver.update()
        is_stale = solver.is_tightened and silent >= max(SLICES_BEFORE_RESTART, slices - silent)
        if is_stale and not incremental.run.is_restricted:
            return False


def _refute_again(solver: Cadical) -> Iterator[None]:
    while (outcome := solver.solve_a_slice()) is None and not solver.has_outgrown_limit:
        yield
    if outcome:
        raise EngineError("the SAT solver found a solution to a formula that it had refuted")


def _best_evidence(incremental: IncrementalModel, solver: Cadical) -> Evidence:
    run = incremental.run
    if solver.has_outgrown_limit:
        cause = f"it is larger than proof_limit_mb ({run.settings.proof_limit_mb})"
    else:
        try:
            return certify(run.puzzle, incremental.query, solver.proof(), run.folder, run.settings)
        except OSError as error:
            cause = f"it could not be written ({error.strerror})"
        except (ProofError, InputError) as error:
            cause = str(error)
    incremental.note_limit(f"The SAT solver's proof was not kept, so the bound is only its claim: {cause}.")
    return CLAIM
