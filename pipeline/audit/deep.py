"""Has the second program repeat what a result claims with no certificate."""

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import platformdirs

from gridproof.pipeline.audit.claims import TRUSTED
from gridproof.pipeline.audit.confirmation import Confirmation, Tally, read_confirmation
from gridproof.pipeline.instance import Instance, digest
from gridproof.pipeline.second.contract import Claim, Question, Search, UnsupportedError
from gridproof.pipeline.storage import read_json_object, write_json

Report = Callable[[str], None]
EVERY_PART = slice(None)


def claim_of(instance: Instance, result: Mapping[str, Any]) -> Claim | None:
    """What an audited result says on the word of one search or solver, if anything."""
    criterion = instance.puzzle.criterion
    side = criterion.bound_side
    if ((result.get("evidence") or {}).get(side) or {}).get("kind") not in TRUSTED:
        return None
    if result.get("status") == "infeasible":
        return {"infeasible": True}
    keys = ("count", "count_distinct") if criterion.counts else (side,)
    return {key: result[key] for key in keys if result.get(key) is not None} or None


def confirm_result(
    instance: Instance,
    result: Mapping[str, Any],
    folder: Path | None = None,
    report: Report | None = None,
    *,
    share: slice = EVERY_PART,
    kept: Iterable[Confirmation] = (),
) -> Confirmation:
    """Finished parts are saved in `folder`, and not searched again. Nor are those of `kept`.

    Whoever can write to that folder can forge a confirmation, so by default it is in the user's own cache.
    """
    question, claim = instance.puzzle.describe(), claim_of(instance, result)
    if claim is None:
        return Confirmation(question, {}, obstacle="no claim here rests on a search that left no certificate")
    folder = folder or platformdirs.user_cache_path("gridproof") / "confirmations" / digest([question, claim])
    return confirm_claim(question, claim, folder, report, share=share, kept=kept)


def confirm_claim(
    question: Question,
    claim: Claim,
    folder: Path,
    report: Report | None = None,
    *,
    share: slice = EVERY_PART,
    kept: Iterable[Confirmation] = (),
) -> Confirmation:
    """Searches that `share` of the parts. Processes with different shares may use one folder at once."""
    from gridproof.pipeline.second.searches import search_for  # Numba is slow to load

    try:
        search = search_for(question, claim)
        confirmation = Confirmation(question, claim, search.plan, search.parts)
        for earlier in (*kept, *saved_in(folder)):
            confirmation = confirmation.joined(earlier)
        for part in range(search.parts)[share]:
            if confirmation.is_over or part in confirmation.finished:
                continue
            confirmation = confirmation.joined(_search_part(search, confirmation, part))
            folder.mkdir(parents=True, exist_ok=True)
            write_json(folder / f"share-{share.start or 0}.json", confirmation.describe())
            if report and not confirmation.is_over:
                report(confirmation.message)
    except UnsupportedError as error:
        return Confirmation(question, claim, obstacle=str(error))
    return confirmation


def saved_in(folder: Path) -> list[Confirmation]:
    saved = (read_confirmation(read_json_object(path)) for path in sorted(folder.glob("share-*.json")))
    return [confirmation for confirmation in saved if confirmation]


def _search_part(search: Search, confirmation: Confirmation, part: int) -> Confirmation:
    started = time.process_time()
    positions, count, count_distinct, answer = search.run(part)
    tally = Tally(positions, round(1000 * (time.process_time() - started)), count, count_distinct)
    return replace(confirmation, finished={part: tally}, answer=answer)
