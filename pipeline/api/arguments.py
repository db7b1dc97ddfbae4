"""The forms in which the API takes files and answers."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.audit.legal import legal_answer, require_legal
from gridproof.pipeline.instance import Instance

FileName = str | PathLike[str]
AnswerOrFile = Mapping[str, Any] | FileName


def legal(instance: Instance, answer: AnswerOrFile) -> Answer:
    if isinstance(answer, Mapping):
        return require_legal(instance, answer, "the answer")
    return legal_answer(instance, Path(answer))
