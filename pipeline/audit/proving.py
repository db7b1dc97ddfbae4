"""Repeats a claim with the SAT solver, whose proof is checked. Slow, but it takes every rule."""

import time
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from gridproof.pipeline.audit.confirmation import PROOF, Confirmation, Tally
from gridproof.pipeline.errors import EngineError, InputError
from gridproof.pipeline.instance import Instance, Settings
from gridproof.pipeline.results.evidence import is_claim
from gridproof.pipeline.results.fields import answer_in
from gridproof.pipeline.second.contract import Claim, UnsupportedError, beats

MOST_LISTED = 20_000  # the solver has to meet each answer of a count
LEAST_SECONDS = 600


def seconds_allowed(instance: Instance, claim: Claim) -> float:
    if claim.get("count", 0) > MOST_LISTED:
        raise UnsupportedError(f"it lists at most {MOST_LISTED:,} answers")
    return max(LEAST_SECONDS, instance.settings.time_limit)


def prove(instance: Instance, result: Mapping[str, Any], claim: Claim) -> Confirmation:
    started, proved = time.monotonic(), _solved_afresh(instance, result, claim)
    milliseconds = round(1000 * (time.monotonic() - started))
    tally = Tally(0, milliseconds, proved.get("count") or 0, proved.get("count_distinct") or 0)
    confirmation = Confirmation(instance.puzzle.describe(), claim, parts=1, finished={0: tally}, by=PROOF)
    if "count" not in claim and (answer := answer_in(proved)) and beats(proved["value"], claim):
        return replace(confirmation, answers=[answer])
    if proved["status"] not in ("optimal", "infeasible"):
        raise UnsupportedError(
            " ".join([*proved.get("notes", []), "it did not finish; a higher `time_limit` gives it longer"])
        )
    if is_claim(proved["evidence"][instance.puzzle.criterion.bound_side]):
        raise UnsupportedError(f"it finished, but left no checked proof. {' '.join(proved.get('notes', []))}")
    if "count_distinct" in claim and proved.get("count_distinct") is None:
        raise UnsupportedError("it did not count the answers up to symmetry")
    return confirmation


def _solved_afresh(instance: Instance, result: Mapping[str, Any], claim: Claim) -> Mapping[str, Any]:
    """The run checks its own proof against the formula before it calls it one."""
    from gridproof.pipeline.loop import runner  # slow to load, and seldom needed

    own = instance.settings
    settings = Settings(
        engine="sat",
        time_limit=seconds_allowed(instance, claim),
        memory_limit_mb=own.memory_limit_mb,
        proof_limit_mb=own.proof_limit_mb,
    )
    starts = [answer] if (answer := answer_in(result)) and "count" not in claim else []
    with TemporaryDirectory() as folder:
        options = runner.Options(out=Path(folder), starts=starts)
        try:
            proved = runner.solve(replace(instance, settings=settings), options)
        except (InputError, EngineError) as error:
            raise UnsupportedError(str(error)) from None
    if options.interrupted.is_set():
        raise KeyboardInterrupt
    return proved
