"""What a page sends to the server: an instance, and perhaps an answer to improve on."""

import json
from typing import NamedTuple

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.config import build_instance
from gridproof.pipeline.config.instances import KEYS
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.messages import quoted
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.verify import check

# A request must never make the server open a file.
ALLOWED_KEYS = frozenset(KEYS) - {"seed_file"}


class Posted(NamedTuple):
    instance: Instance
    starts: list[Answer]


def read_posted(body: str | bytes) -> Posted:
    """`{"instance": keys as in a config, "start": an answer}`. A start that is not legal is left out."""
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        raise InputError("the request is not JSON") from None
    if not isinstance(data, dict) or not isinstance(data.get("instance"), dict):
        raise InputError("the request has no `instance`")
    if refused := sorted(data["instance"].keys() - ALLOWED_KEYS):
        raise InputError(f"a page may not use the key {quoted(refused[0])}")
    instance = build_instance(data["instance"], "drawing")
    is_legal = check(instance.puzzle.describe(), data.get("start")).valid
    return Posted(instance, [instance.puzzle.canonical(data["start"])] if is_legal else [])
