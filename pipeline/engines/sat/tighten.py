"""Find an answer, ask the same solver for a better one, and certify the last "no"."""

from collections.abc import Generator, Iterator

from gridproof.encodings.model.constraints import ModelTooLargeError
from gridproof.pipeline.certificates.checking import ProofError
from gridproof.pipeline.certificates.refutation import certify
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.incremental import IncrementalModel, SizeLimitError
from gridproof.pipeline.engines.sat import tuning
from gridproof.pipeline.engines.sat.cadical import Cadical
from gridproof.pipeline.errors import EngineError, InputError
from gridproof.pipeline.puzzles import encode
from gridproof.pipeline.results.evidence import Evidence

CLAIM = Evidence("solver-claim", "sat")


def tighten(run: Run) -> Iterator[None]:
    incremental = IncrementalModel(run, "sat", is_linear=False)
    try:
        while incremental.restate():
            solver = Cadical(incremental.encoding.model, run)
            if (yield from _runs_dry(incremental, solver)):
                break
        else:
            return
    except (ModelTooLargeError, SizeLimitError) as error:
        incremental.note_stop(error)
        return
    proves_no_bound = bool(incremental.known) and not incremental.is_count and not incremental.encoding.sense
    if proves_no_bound:
        incremental.conclude(CLAIM)
        return
    incremental.conclude(CLAIM, certifying=True)
    if solver.is_tightened:
        del solver  # to free its memory first
        solver = Cadical(encode(run.puzzle, incremental.query).model, run)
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
            stays_within &= silent < tuning.SLICES_WITHIN_HORIZON
        elif stays_within:
            stays_within = False
        else:
            return True
        yield
        if not incremental.follow():
            return False
        solver.update()
        if solver.is_tightened and silent >= max(tuning.SLICES_BEFORE_RESTART, slices - silent):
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
