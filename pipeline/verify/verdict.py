"""What the verifier says about an answer."""

from typing import NamedTuple

MOST_ERRORS = 40


class Verdict(NamedTuple):
    """Each error reads `rule: what is wrong, and on which cells`. Only a valid answer has a value."""

    valid: bool
    value: int | None
    errors: list[str]

    @staticmethod
    def accepted(value: int | None) -> "Verdict":
        return Verdict(True, value, [])

    @staticmethod
    def rejected(errors: list[str]) -> "Verdict":
        if len(errors) > MOST_ERRORS:
            errors = [*errors[:MOST_ERRORS], f"and {len(errors) - MOST_ERRORS} more errors"]
        return Verdict(False, None, errors)
