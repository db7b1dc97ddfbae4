"""Checking an answer."""

from collections.abc import Mapping
from pathlib import Path

from gridproof.pipeline.api.arguments import AnswerOrFile
from gridproof.pipeline.formats.answers import read_answer
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.verify import Verdict, check


def verify(instance: Instance, answer: AnswerOrFile) -> Verdict:
    """Check an answer against the rules: a file, a result, `{"layout": rows}` or `{"moves": pairs}`."""
    found = answer if isinstance(answer, Mapping) else read_answer(instance, Path(answer))
    return check(instance.puzzle.describe(), found)
