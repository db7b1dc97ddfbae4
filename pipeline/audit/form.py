"""What must hold before a stored result's claims can be read at all. The file may hold anything."""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from types import NoneType
from typing import Any

from gridproof.pipeline.formats.json_answers import FORMAT
from gridproof.pipeline.formats.messages import quoted
from gridproof.pipeline.instance import PRESENTATION_KEYS, Instance, Settings
from gridproof.pipeline.results.evidence import KINDS_WEAKEST_FIRST, pieces_of
from gridproof.pipeline.results.fields import answer_in

STATUSES = ("optimal", "feasible", "infeasible", "unknown")
SIDES = ("lower", "upper")
COUNTS = ("count", "count_distinct", "found")
NOT_OF_THE_QUESTION = {*PRESENTATION_KEYS, *(field.name for field in fields(Settings))}

# A form is a tuple of types, a set of words, a list of one form for all items, or a dict of the forms of the
# required keys.
WHOLE, NUMBER, TEXT = (int,), (int, float), (str,)
ESTIMATE = dict.fromkeys(("value", "low", "high", "confidence", "samples"), NUMBER) | {"method": TEXT}
FORMS: dict[str, Any] = {
    **dict.fromkeys(("value", *SIDES, *COUNTS, "random_seed"), (int, NoneType)),
    **dict.fromkeys(("name", "reason", "error", "instance_hash"), TEXT),
    **dict.fromkeys(("stopped_by", "command"), (str, NoneType)),
    **dict.fromkeys(("seconds", "processor_seconds"), NUMBER),
    **{field: [TEXT] for field in ("limits", "crashes", "notes", "shape_keys")},
    "answers": [{}],
    "gallery": [{}],
    "positions": WHOLE,
    "every_width": (bool,),
    "versions": {},
    "earlier": {"seconds": NUMBER, "positions": NUMBER},
    "history": [{"seconds": NUMBER, "engine": TEXT, "side": set(SIDES), "value": WHOLE}],
    "estimate": ESTIMATE,
    "walk_estimate": ESTIMATE | {"scan_order": TEXT, "processor_seconds": NUMBER},
    "layers": [dict.fromkeys(("pieces", "rated", "dead", "merged", "kept"), WHOLE)],
    "passes": [{"scan_order": TEXT, "width": WHOLE, "goal": (int, NoneType), "pieces": WHOLE}],
    "census": [dict.fromkeys(("size", "count", "distinct", "mirror", "central", "quarter"), WHOLE)],
    "part": {"number": WHOLE, "total": WHOLE},
    "parts": [{"number": WHOLE, "finished": (bool,), "status": TEXT}],
    "cover": {"scheme": TEXT, "fingerprint": TEXT, "units": WHOLE},
}


def form_errors(instance: Instance, result: Mapping[str, Any]) -> Iterator[str]:
    yield from _question_errors(instance, result)
    if result.get("format", FORMAT) != FORMAT:
        yield f"form: `format` is {quoted(result['format'])}, and this version reads only {FORMAT}"
    if "status" not in result and ("evidence" in result or not answer_in(result)):
        yield "form: the result has no `status`"
    if result.get("status", STATUSES[0]) not in STATUSES:
        yield f"form: `status` is {quoted(result['status'])}, not one of {', '.join(STATUSES)}"
    if "moves" in (answer := answer_in(result)) and len(answer) > 1:
        yield "form: the file holds both moves and a layout"
    for field, form in FORMS.items():
        if field in result and not _has_form(result[field], form):
            yield f"form: `{field}` is {quoted(result[field])}, which is not what a result holds there"
    evidence = result.get("evidence") or {}
    if not isinstance(evidence, dict) or not evidence.keys() <= set(SIDES):
        yield "form: `evidence` must hold `lower` and `upper`, and nothing else"
    elif not all(_is_evidence(piece) for side in evidence.values() for piece in (side, *pieces_of(side))):
        yield f"form: each side of `evidence` needs a `kind` from {', '.join(KINDS_WEAKEST_FIRST)}"


def _question_errors(instance: Instance, result: Mapping[str, Any]) -> Iterator[str]:
    question = instance.puzzle.describe()
    for stated in (result[field] for field in ("instance", "question") if field in result):
        if not isinstance(stated, dict):
            yield "instance: the file's instance is not a mapping"
            return
        keys = (stated.keys() | question.keys()) - NOT_OF_THE_QUESTION
        if differing := sorted(key for key in keys if stated.get(key) != question.get(key)):
            yield f"instance: the file is for a puzzle that differs in {', '.join(map(quoted, differing))}"
            return
    if result.get("puzzle_hash", instance.puzzle_hash) != instance.puzzle_hash:
        yield "instance: `puzzle_hash` is not this puzzle's"


def _has_form(value: object, form: Any) -> bool:
    if isinstance(form, tuple):
        return type(value) in form
    if isinstance(form, set):
        return isinstance(value, str) and value in form
    if isinstance(form, list):
        return isinstance(value, list) and all(_has_form(item, form[0]) for item in value)
    return isinstance(value, dict) and all(_has_form(value.get(key), form[key]) for key in form)


def _is_evidence(entry: object) -> bool:
    if not isinstance(entry, dict):
        return entry is None
    optional = {"engine": TEXT, "file": TEXT, "details": {}}
    has_forms = all(_has_form(entry[key], form) for key, form in optional.items() if key in entry)
    return has_forms and entry.get("kind") in KINDS_WEAKEST_FIRST
