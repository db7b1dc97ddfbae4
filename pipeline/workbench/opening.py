"""What `gridproof edit` opens: a puzzle, and perhaps an answer to it.

`gridproof solve` imports this, so it must not import the server or the reports.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.audit.legal import legal_answer
from gridproof.pipeline.config import build_instance, load_instance
from gridproof.pipeline.config.names import name_for_file
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits
from gridproof.pipeline.formats.json_answers import read_json_answer
from gridproof.pipeline.formats.messages import within
from gridproof.pipeline.formats.text import read_text
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.results.fields import answer_in

PAGES = {"packing": "editor.html", "crosses": "game.html"}


class Opening(NamedTuple):
    instance: Instance
    answer: Answer | None = None


def can_be_opened(question: Mapping[str, Any]) -> bool:
    return question["puzzle"] in PAGES and question.get("lattice", "square") == "square"


def read_opening(file: Path | None, answer: Path | None, name: str | None) -> Opening | None:
    """`file` is an instance, a config, a result or a record. The last two bring their own answer."""
    if file is None:
        return None
    stored = _stored_in(file)
    if keys := stored.get("instance") or stored.get("question"):
        with within(file):
            instance = build_instance(keys, name_for_file(str(stored.get("name", file.stem))))
        answer = answer or (file if answer_in(stored) else None)
    else:
        instance = load_instance(file, name)
    if not can_be_opened(instance.puzzle.describe()):
        raise InputError(f"instance {instance.name}: only packings of squares and crosses can be edited")
    return Opening(instance, legal_answer(instance, answer) if answer else None)


def _stored_in(file: Path) -> dict[str, Any]:
    """Empty for YAML, which may begin with a brace too."""
    if file.suffix.lower() != ".json":
        return {}
    with within(file):
        stored = read_json_answer(read_text(file, limits.ANSWER_BYTES))
    return stored if isinstance(stored, dict) else {}
