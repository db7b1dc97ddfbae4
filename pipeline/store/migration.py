"""Files of format 1 become format 2 here, as they are read. No other code knows the difference."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from gridproof.pipeline.config import build_instance
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.instance import Instance, digest
from gridproof.pipeline.results.fields import FORMAT, Result, answer_in
from gridproof.pipeline.store.questions import tree_question
from gridproof.pipeline.verify import check

FREE_IN_FORMAT_1 = ("time_limit", "threads", "max_positions", "title", "published", "text", "language")


def upgraded(stored: Mapping[str, Any]) -> Result:
    """Anything but a result of format 1 comes back as it is."""
    match stored:
        case {"format": 1, "instance": dict(described), "versions": dict(versions), "answers": list(answers)}:
            result = {"placements": None, "processor_seconds": 0, **stored, "format": FORMAT}
            result["versions"] = versions | {"encoding": 1}
            result.pop("is_certifying", None)
        case _:
            return dict(stored)
    if isinstance(cover := result.get("cover"), dict) and cover.get("scheme") == "prefixes":
        automatic = "corners" if described.get("symmetry") == "central" else "halves"
        result["cover"] = cover | {"scan_order": described.get("scan_order", automatic)}
    with suppress(InputError):  # whoever reads on finds that it is not for his puzzle
        instance = build_instance(described)
        result = _with_placements(instance, result) | {"instance_hash": instance.hash}
        result["answers"] = [_with_placements(instance, entry) for entry in answers]
    return result


def _with_placements(instance: Instance, entry: Any) -> Any:
    lacks_them = isinstance(entry, dict) and answer_in(entry).keys() == {"layout"}
    if lacks_them and check(instance.puzzle.describe(), answer_in(entry)).valid:
        return entry | instance.puzzle.canonical(answer_in(entry))
    return entry


def upgraded_searches(saved: dict[str, Any], runs: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """Format 1 has only a digest of its run's `instance` and `part`, so the likely `runs` are tried."""
    question = saved["purpose"]
    for run in runs:
        keys = {key: value for key, value in run["instance"].items() if key not in FREE_IN_FORMAT_1}
        part = run.get("part") or {"number": 0, "total": 1}
        if digest([keys, [part["number"], part["total"]]]) == saved["purpose"]:
            question = tree_question(run["instance"], run.get("part"))
    return {"format": FORMAT, "question": question, "answers": saved["answers"], "searches": saved["places"]}
