"""Carrying on from what earlier runs left in the folder."""

from contextlib import suppress

from gridproof.pipeline.errors import EngineError
from gridproof.pipeline.instance import digest
from gridproof.pipeline.loop.ledger import Ledger
from gridproof.pipeline.results.evidence import Evidence, is_claim
from gridproof.pipeline.results.fields import EFFORT, Result, answer_in, total_of
from gridproof.pipeline.store.run_folder import RunFolder


def resume(ledger: Ledger, folder: RunFolder) -> None:
    """A claim that the ledger is not told of is not lost: the folder holds it until a better one comes."""
    earlier = folder.earlier
    audited = earlier["answers"] if earlier else []
    for entry in audited:
        ledger.accept(answer_in(entry), entry["value"], entry["engine"])
    if earlier:
        ledger.note("earlier", {effort: total_of(earlier, effort) for effort in EFFORT})
        _restore(ledger, earlier)
    known = {digest(answer_in(entry)) for entry in audited}
    for entry in [*folder.spare_answers, *folder.searches.answers]:
        if digest(answer_in(entry)) not in known:
            with suppress(EngineError):
                ledger.offer(answer_in(entry), str(entry.get("engine", "search")))


def _restore(ledger: Ledger, earlier: Result) -> None:
    side = ledger.bound_side
    evidence = earlier["evidence"][side]
    if not evidence or evidence["kind"] in ("trivial", "witness"):
        ledger.count_at_least(earlier["found"] or 0, "checkpoint")
    elif not _should_search_again(ledger, earlier):
        if earlier["count"] is not None:
            ledger.finish_count(earlier["count"], earlier["count_distinct"], Evidence(**evidence))
        else:
            goal = None if earlier[side] is None else earlier[side] + ledger.sense
            ledger.refute(goal, Evidence(**evidence))
    ledger.inherit(earlier)


def _should_search_again(ledger: Ledger, earlier: Result) -> bool:
    """For a settled question: whether the user asks for something that the earlier runs did not give."""
    if earlier["status"] not in ("optimal", "infeasible"):
        return False
    settings, before = ledger.instance.settings, earlier["instance"]
    evidence = earlier["evidence"][ledger.bound_side]
    names_another_engine = settings.engine not in ("auto", before.get("engine"), evidence["engine"])
    # Its proof was cut off or is gone. One of an older encoding is made again only on request.
    lacks_its_proof = evidence["engine"] == "sat" and is_claim(evidence)
    wants_a_proof = lacks_its_proof and (settings.engine == "sat" or "file" not in evidence)
    lacks_answers = len(earlier["answers"]) < min(settings.keep, earlier["count"] or 0)
    return names_another_engine or wants_a_proof or (lacks_answers and settings.keep > before.get("keep", 1))
