"""Answers in JSON: a result, a record, or a bare list of rows or moves."""

import json
import re
from typing import Any

from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.messages import quoted
from gridproof.pipeline.results.fields import READABLE_FORMATS


def read_json_answer(text: str) -> dict[str, Any] | list[Any] | None:
    """None if the text is not JSON, even where it starts with a bracket as a forum's `[code]` does."""
    if not re.match(r'\s*(\{|\[\s*[][{"])', text):
        # The layout in a damaged result must not be called valid while its claims go unread.
        if re.search(r'"(status|evidence|puzzle_hash)"\s*:', text):
            raise InputError("this looks like a result with other text before it; keep only the JSON")
        return None
    try:
        stored: dict[str, Any] | list[Any] = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: this is not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InputError("this JSON is nested too deeply, or holds too long a number") from None
    if isinstance(stored, dict) and "format" in stored and stored["format"] not in READABLE_FORMATS:
        known = " and ".join(map(str, READABLE_FORMATS))
        raise InputError(f"`format` is {quoted(stored['format'])}, and this version reads only {known}")
    return stored


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A reader of the file would see the first of two values, and `json` would keep the second."""
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise InputError(f"the key {quoted(key)} is repeated in the JSON")
        data[key] = value
    return data
