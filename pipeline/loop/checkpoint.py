"""A run's folder: the result so far, and the checkpoint that the next run carries on from.

The checkpoint is a result under another name, because Snakemake deletes `result.json` before a job and
after a failed one.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from gridproof.pipeline.certificates import certificate_files
from gridproof.pipeline.engines.contract import Part
from gridproof.pipeline.errors import EngineError, InputError
from gridproof.pipeline.instance import digest
from gridproof.pipeline.loop.ledger import Ledger
from gridproof.pipeline.loop.places import Places
from gridproof.pipeline.loop.shared_ledger import SharedLedger
from gridproof.pipeline.results.evidence import Evidence
from gridproof.pipeline.results.fields import (
    EFFORT,
    Result,
    answer_in,
    division,
    total_of,
)
from gridproof.pipeline.storage import locked, read_json_object

CHECKPOINT_FILE = "checkpoint.json"
NOTES_OF_A_CLAIM = (
    "reason",
    "unplayable",
    "census",
    "gallery",
    "estimate",
    "cover",
    "shape_keys",
    "distinct_share",
    "every_width",
)
# A second of search, and the time that loading a kernel may add.
QUICK_SECONDS, QUICK_POSITIONS = 2.5, 1_000_000


@contextmanager
def reserved(folder: Path) -> Iterator[None]:
    """Create the folder and keep other runs out of it."""
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(locked(folder))
        except BlockingIOError:
            raise InputError(f"{folder}: another run is working in this folder") from None
        except OSError as error:
            raise InputError(f"{folder}: cannot be used as the output folder: {error.strerror}") from None
        yield


def resume(ledger: SharedLedger, folder: Path, part: Part) -> list[str]:
    """Take over what an earlier run on the same puzzle left in the folder, and say what was done."""
    messages = [_resume_result(ledger, folder, part)]
    ledger.places = Places(folder, digest([division(ledger.instance.describe()), part]))
    if not ledger.done:
        messages.append(ledger.places.load(lambda answer: ledger.offer(answer, "search")))
    return [message for message in messages if message]


def _resume_result(ledger: Ledger, folder: Path, part: Part) -> str | None:
    path = folder / CHECKPOINT_FILE
    if not path.exists():
        return None
    saved = read_json_object(path) or {}
    if saved and saved.get("puzzle_hash") != ledger.instance.puzzle_hash:
        return f"{path} is for another puzzle, so the run starts from nothing."
    try:
        for entry in saved["answers"]:
            ledger.offer(answer_in(entry), str(entry["engine"]))
        holds = _claims_hold(saved, ledger, folder, part)
        fault = _fault(saved, ledger, folder) if holds else None
        if holds and not fault:
            _restore_claims(saved, ledger)
        _restore_history(saved, ledger)
    except (EngineError, LookupError, TypeError, ValueError, AttributeError):
        return f"{path} is damaged. Only answers that pass the verifier are taken from it."
    finally:
        ledger.mark_as_inherited(str(path))
    return f"Carrying on from {path}" + (f", with its answers only: {fault}." if fault else ".")


def _fault(saved: Result, ledger: Ledger, folder: Path) -> str | None:
    """What shows a saved claim to be false, short of checking a proof or repeating a search."""
    if not saved["evidence"][ledger.bound_side]:
        return None
    from gridproof.pipeline.audit import audit_result  # slow to load, and most checkpoints need no more

    steps = [change["value"] for change in saved["history"] if change["side"] == ledger.bound_side]
    if saved["status"] != "infeasible" and steps[-1:] != [saved[ledger.bound_side]]:
        return f"`{ledger.bound_side}` is not what its history ends with"
    return next(iter(audit_result(ledger.instance, saved, folder, proofs="never").errors), None)


def _is_cheap_to_find_again(saved: Result, evidence: dict[str, Any]) -> bool:
    """Counting costs nothing. A search that refuted at once may have run a kernel built for other data."""
    if evidence["kind"] != "exhaustive" or saved["count"]:
        return bool(evidence["kind"] == "trivial")
    positions = evidence.get("details", {}).get("positions", total_of(saved, "positions"))
    return bool(total_of(saved, "seconds") < QUICK_SECONDS or positions < QUICK_POSITIONS)


def _claims_hold(saved: Result, ledger: Ledger, folder: Path, part: Part) -> bool:
    """Whether the saved bound or count speaks of this run's question, and still has its evidence."""
    now, before = ledger.instance.describe(), saved["instance"]
    evidence = saved["evidence"][ledger.bound_side]
    if Part(**saved.get("part", {})) != part or (part.total > 1 and division(now) != division(before)):
        return False
    if saved["is_certifying"] or not all((folder / file).is_file() for file in certificate_files(saved)):
        return False
    if evidence and _is_cheap_to_find_again(saved, evidence):
        return False
    if saved["status"] not in ("optimal", "infeasible"):
        return True
    # Naming another engine asks for that engine's own proof, and a larger `keep` for more answers.
    wants_other_proof = now.get("engine") not in (None, before.get("engine"), evidence["engine"])
    wants_more_answers = ledger.is_count and now.get("keep", 1) > before.get("keep", 1)
    return not wants_other_proof and not wants_more_answers


def _restore_claims(saved: Result, ledger: Ledger) -> None:
    evidence, bound = saved["evidence"][ledger.bound_side], saved[ledger.bound_side]
    if saved["count"] is not None:
        ledger.finish_count(saved["count"], saved["count_distinct"], Evidence(**evidence))
    elif saved["status"] == "infeasible":
        ledger.refute(None, Evidence(**evidence))
    elif ledger.is_count:
        ledger.count_at_least(saved["found"], "checkpoint")
    elif bound is not None:
        ledger.refute(bound + ledger.sense, Evidence(**evidence))
    if ledger.done:
        ledger.notes |= {key: saved[key] for key in NOTES_OF_A_CLAIM if key in saved}
    elif "cover" in saved:
        ledger.note("cover", saved["cover"])


def _restore_history(saved: Result, ledger: Ledger) -> None:
    """Keep each earlier change that led up to what was restored."""
    if ledger.is_count:
        is_kept = {"lower": ledger.found > 0, "upper": ledger.count is not None}
        history = [change for change in saved["history"] if is_kept[change["side"]]]
        history = [change for change in history if change["value"] <= ledger.found]
    else:
        history = [
            change
            for change in saved["history"]
            if change["side"] == ledger.answer_side
            or ledger.is_infeasible
            or (ledger.bound is not None and ledger.sense * (change["value"] - ledger.bound) >= 0)
        ]
    ledger.note("earlier", {key: total_of(saved, key) for key in EFFORT if key in saved})
    ledger.notes |= {key: saved[key] for key in ("passes", "layers") if key in saved}
    ledger.history = history
