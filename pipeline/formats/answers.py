"""Answer files in every format, told apart by their content. Reading an answer does not verify it."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import layouts, limits, plays
from gridproof.pipeline.formats.json_answers import read_json_answer
from gridproof.pipeline.formats.messages import within
from gridproof.pipeline.formats.models import read_model
from gridproof.pipeline.formats.tables import without_comments
from gridproof.pipeline.formats.text import read_text
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.puzzles import PUZZLES, load


class Notation(NamedTuple):
    """How one puzzle's answers are written. `field` is their key in JSON."""

    field: str
    read: Callable[[Any, str], Answer]
    write: Callable[[Mapping[str, Any], Answer], str]


LAYOUT = Notation("layout", layouts.read_layout, layouts.layout_text)
PLAY = Notation("moves", plays.read_play, plays.numbered_text)
BLOCK = Notation("moves", plays.read_block, plays.block_text)


def notation_of(kind: str) -> Notation:
    notation: Notation = load(PUZZLES[kind].notation)
    return notation


def read_answer(instance: Instance, path: Path | str) -> Answer:
    with within(path):
        return parse_answer(instance, read_text(Path(path), limits.ANSWER_BYTES))


def parse_answer(instance: Instance, text: str) -> Answer:
    notation = notation_of(instance.puzzle.kind)
    if (stored := read_json_answer(text, notation.field)) is not None:
        if stored.get(notation.field) is None:
            raise InputError(f"the file holds no `{notation.field}`")
        return {notation.field: stored[notation.field]}
    if not text.strip():
        raise InputError("the file is empty")
    limits.require_at_most(text.count("\n"), limits.ANSWER_LINES, "lines")
    if (true_variables := read_model(text)) is not None:
        # The encodings are slow to import, and only a model needs them.
        from gridproof.pipeline.formats.export import answer_from_model

        return answer_from_model(instance, true_variables)
    return notation.read(instance.puzzle, without_comments(text))


def answer_text(question: Mapping[str, Any], answer: Answer) -> str:
    """A layout's rows, or numbered crosses, as `parse_answer` reads them."""
    return notation_of(question["puzzle"]).write(question, answer)
