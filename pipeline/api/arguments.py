"""The forms in which the API takes files and answers."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeGuard

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.audit.legal import require_legal
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.answers import answer_of_list, parse_answer, read_answer
from gridproof.pipeline.formats.messages import quoted
from gridproof.pipeline.formats.rejection import IllegalAnswer
from gridproof.pipeline.instance import Instance

FileName = str | os.PathLike[str]
AnswerOrFile = Mapping[str, Any] | Sequence[Any] | FileName


def names_a_file(answer: object) -> TypeGuard[FileName]:
    """A string is a file's name if there is such a file, and otherwise the text of an answer."""
    # `Path.exists` would raise on a text that is too long for a name.
    return isinstance(answer, os.PathLike) or (isinstance(answer, str) and os.path.exists(answer))  # noqa: PTH110


def as_answer(instance: Instance, answer: AnswerOrFile) -> Mapping[str, Any]:
    """The answer as it was given, legal or not."""
    if isinstance(answer, Mapping):
        return answer
    if isinstance(answer, list | tuple):
        return answer_of_list(instance, answer)
    if names_a_file(answer):
        return read_answer(instance, Path(answer))
    if isinstance(answer, str):
        return _typed_answer(instance, answer)
    raise InputError(f"{quoted(answer)} is not an answer; give a file's name, a picture, a list or a mapping")


def legal(instance: Instance, answer: AnswerOrFile) -> Answer:
    source = str(answer) if names_a_file(answer) else "the answer"
    return require_legal(instance, as_answer(instance, answer), source)


def _typed_answer(instance: Instance, text: str) -> Answer:
    try:
        return parse_answer(instance, text)
    except InputError as error:
        if isinstance(error, IllegalAnswer) or "\n" in text:
            raise
        raise InputError(f"{quoted(text)}: there is no such file, and it is no answer: {error}") from None
