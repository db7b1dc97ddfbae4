"""A question as results store it, and the puzzle that it describes."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, cast

from gridproof.encodings.packing import Packing
from gridproof.pipeline.config import build_instance
from gridproof.pipeline.config.packing_keys import KEYS
from gridproof.reports.clues import Clues

Question = Mapping[str, Any]


def packing_of(question: Question) -> Packing:
    """The question may also hold settings and a title, which have no bearing on the puzzle."""
    return clues_of(question).puzzle


def clues_of(question: Question) -> Clues:
    return _rebuilt(json.dumps({key: value for key, value in question.items() if key in KEYS}))


@lru_cache(maxsize=256)
def _rebuilt(question: str) -> Clues:
    return Clues(cast(Packing, build_instance(json.loads(question) | {"puzzle": Packing.kind}).puzzle))
