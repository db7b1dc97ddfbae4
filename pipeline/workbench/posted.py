"""What a page sends to the server. None of it may make the server open a file."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.config import build_instance
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.messages import quoted
from gridproof.pipeline.formats.text import decode, folded
from gridproof.pipeline.formats.yaml_source import parse_yaml
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.verify import check

KEYS_THAT_NAME_A_FILE = ("seed_file",)


class Posted(NamedTuple):
    """`clues` has `few` or `all` for each kind of clue to choose. It is empty for a search."""

    instance: Instance
    starts: list[Answer]
    clues: Mapping[str, str]


def read_posted(body: str | bytes) -> Posted:
    """`{"instance": keys as in a config, "start": an answer, "clues": ...}`. An illegal start is left out."""
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        raise InputError("the request is not JSON") from None
    if not isinstance(data, dict) or not isinstance(data.get("instance"), dict):
        raise InputError("the request has no `instance`")
    if not isinstance(clues := data.get("clues", {}), dict):
        raise InputError("the request's `clues` is not a mapping")
    instance = _instance(data["instance"])
    is_legal = check(instance.puzzle.describe(), data.get("start")).valid
    return Posted(instance, [instance.puzzle.canonical(data["start"])] if is_legal else [], clues)


def read_instance_file(content: bytes) -> Instance:
    keys: object = parse_yaml(decode(content))
    if isinstance(keys, Mapping) and len(keys) == 1:  # an entry for a config, under its name
        keys = next(iter(keys.values()))
    if not isinstance(keys, Mapping) or "puzzle" not in (folded(str(key)) for key in keys):
        raise InputError("this is not one instance; open a config with `gridproof edit FILE --instance NAME`")
    return _instance(keys)


def _instance(keys: Mapping[Any, Any]) -> Instance:
    for key in keys:
        if folded(str(key)) in KEYS_THAT_NAME_A_FILE:
            raise InputError(f"a page may not use the key {quoted(key)}")
    return build_instance(keys, "drawing")
