"""The verifier. It has its own geometry and rules, and imports nothing from the rest of gridproof."""

from collections.abc import Mapping
from typing import Any

from gridproof.pipeline.verify import known
from gridproof.pipeline.verify.crosses import check_play
from gridproof.pipeline.verify.growth import check_growth
from gridproof.pipeline.verify.packing import check_layout
from gridproof.pipeline.verify.verdict import Verdict

__all__ = ["Verdict", "check"]

CHECKERS = {
    "packing": (("layout", "placements"), check_layout, known.PACKING),
    "crosses": (("moves",), check_play, known.CROSSES),
    "growth": (("moves",), check_growth, known.GROWTH),
}


def check(question: Mapping[str, Any], answer: object) -> Verdict:
    """Judge an answer of any shape. `question` is trusted: it is what a puzzle's `describe()` gives."""
    fields, checker, rules = CHECKERS[question["puzzle"]]
    if rule := known.unknown_rule(question, rules):
        return Verdict.rejected([f"rule: the verifier does not know `{rule}`, and accepts nothing under it"])
    if not isinstance(answer, Mapping) or all(answer.get(field) is None for field in fields):
        return Verdict.rejected([f"form: the answer has no `{'` and no `'.join(fields)}`"])
    return checker(question, answer)
