"""An answer that a user hands in, for a command that needs a legal one."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats.answers import read_answer
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.verify import check


def legal_answer(instance: Instance, path: Path) -> Answer:
    return require_legal(instance, read_answer(instance, path), str(path))


def require_legal(instance: Instance, answer: Mapping[str, Any], source: str) -> Answer:
    verdict = check(instance.puzzle.describe(), answer)
    if not verdict.valid:
        raise InputError("\n  ".join([f"{source}: not legal for {instance.name}:", *verdict.errors]))
    return instance.puzzle.canonical(answer)
