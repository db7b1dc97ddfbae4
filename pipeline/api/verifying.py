"""Checking an answer."""

from gridproof.pipeline.api.arguments import AnswerOrFile, as_answer
from gridproof.pipeline.formats.rejection import IllegalAnswer
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.verify import Verdict, check


def verify(instance: Instance, answer: AnswerOrFile) -> Verdict:
    """Check an answer against the rules. It is a file, a result, a picture, or a list of rows or moves."""
    try:
        return check(instance.puzzle.describe(), as_answer(instance, answer))
    except IllegalAnswer as illegal:
        return Verdict.rejected(illegal.errors)
