"""A ledger as the `result.json` object."""

from typing import Any

from gridproof.encodings.puzzle import NO_VALUE
from gridproof.pipeline.loop.ledger import BY_COUNTING, Ledger
from gridproof.pipeline.results.evidence import Evidence
from gridproof.pipeline.results.fields import FORMAT, Result
from gridproof.pipeline.results.versions import versions


def result_of(ledger: Ledger) -> Result:
    instance = ledger.instance
    best_answer = ledger.kept[0].answer if ledger.kept else {}
    sides = _sides(ledger)
    return {
        "format": FORMAT,
        "name": instance.name,
        "status": ledger.status,
        "value": ledger.best,
        "lower": sides["lower"][0],
        "upper": sides["upper"][0],
        "evidence": {side: evidence and evidence.describe() for side, (_, evidence) in sides.items()},
        "layout": best_answer.get("layout"),
        "placements": best_answer.get("placements"),
        "moves": best_answer.get("moves"),
        "count": ledger.count,
        "count_distinct": ledger.count_distinct,
        "found": ledger.found if ledger.is_count else None,
        "answers": [{"value": kept.value, "engine": kept.engine, **kept.answer} for kept in ledger.kept],
        "positions": ledger.positions,
        "seconds": round(ledger.clock.elapsed, 3),
        "processor_seconds": round(ledger.clock.processor_seconds, 3),
        "stopped_by": ledger.stopped_by,
        **ledger.notes,
        **_estimate(ledger),
        "instance": instance.describe(),
        "instance_hash": instance.hash,
        "puzzle_hash": instance.puzzle_hash,
        "versions": dict(versions()),
        "random_seed": instance.settings.random_seed,
        "history": list(ledger.history),
    }


def _estimate(ledger: Ledger) -> dict[str, Any]:
    """Raised to the number of answers that have really been met."""
    if not (estimate := ledger.notes.get("estimate")):
        return {}
    figures = (key for key in ("value", "low", "high") if estimate[key] is not None)
    return {"estimate": estimate | {key: max(estimate[key], ledger.found) for key in figures}}


def _sides(ledger: Ledger) -> dict[str, tuple[int | None, Evidence | None]]:
    """Each bound with what it rests on. A refutation or a finished count stands on both sides."""
    if ledger.is_infeasible or ledger.count is not None:
        return dict.fromkeys(("lower", "upper"), (ledger.count, ledger.bound_evidence))
    witness = Evidence("witness", ledger.kept[0].engine) if ledger.kept else None
    if ledger.is_count:
        return {"lower": (ledger.found, witness or BY_COUNTING), "upper": (None, None)}
    if ledger.sense == NO_VALUE:
        return dict.fromkeys(("lower", "upper"), (None, witness))
    return {
        ledger.answer_side: (ledger.best, witness),
        ledger.bound_side: (ledger.bound, ledger.bound_evidence),
    }
