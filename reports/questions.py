"""A question as results store it, and the puzzle that it describes."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, cast

from gridproof.encodings.packing import Packing
from gridproof.pipeline.config import build_instance

Question = Mapping[str, Any]


def packing_of(question: Question) -> Packing:
    return _rebuilt(json.dumps(dict(question)))


@lru_cache(maxsize=256)
def _rebuilt(question: str) -> Packing:
    return cast(Packing, build_instance(json.loads(question)).puzzle)
