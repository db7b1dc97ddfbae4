"""What must hold before a stored result's claims can be read at all. The file may hold anything."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from gridproof.pipeline.formats.messages import printable, quoted
from gridproof.pipeline.instance import PRESENTATION_KEYS, Instance
from gridproof.pipeline.results.evidence import Evidence, pieces_of
from gridproof.pipeline.results.fields import FIELDS, READABLE_FORMATS, answer_in
from gridproof.pipeline.settings import SETTINGS

NOT_OF_THE_QUESTION = {*PRESENTATION_KEYS, *SETTINGS}
LONGEST_CAUSE = 150


def form_errors(instance: Instance, result: Mapping[str, Any]) -> Iterator[str]:
    yield from _question_errors(instance, result)
    yield from type_errors(result)
    if "status" not in result and ("evidence" in result or not answer_in(result)):
        yield "form: the result has no `status`"
    if "moves" in (answer := answer_in(result)) and len(answer) > 1:
        yield "form: the file holds both moves and a layout"


def type_errors(result: Mapping[str, Any]) -> Iterator[str]:
    if result.get("format", 1) not in READABLE_FORMATS:
        yield f"form: `format` is {quoted(result['format'])}, which this version does not read"
    for name in filter(result.__contains__, FIELDS):
        try:
            msgspec.convert(result[name], FIELDS[name].form)
            if name == "evidence" and result[name]:
                for side in filter(None, result[name].values()):
                    msgspec.convert(list(pieces_of(side)), list[Evidence])
        except msgspec.ValidationError as error:
            yield f"form: `{name}` is {quoted(result[name])}: {printable(str(error)[:LONGEST_CAUSE])}"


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
