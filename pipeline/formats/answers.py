"""Answer files in every format, told apart by their content. Reading an answer does not verify it."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.contest import layouts, workbooks
from gridproof.pipeline.contest.sheets import Row, Sheet
from gridproof.pipeline.errors import InputError
from gridproof.pipeline.formats import limits, plays
from gridproof.pipeline.formats.json_answers import read_json_answer
from gridproof.pipeline.formats.layout_text import layout_text
from gridproof.pipeline.formats.lp_solutions import GLPK_BY_POSITION, ones_in
from gridproof.pipeline.formats.messages import within
from gridproof.pipeline.formats.models import read_model
from gridproof.pipeline.formats.text import decode, read_bytes
from gridproof.pipeline.instance import Instance
from gridproof.pipeline.puzzles import PUZZLES, load
from gridproof.pipeline.results.fields import answer_in


class Notation(NamedTuple):
    """How one puzzle's answers are written. `field` is their usual key in JSON.

    `shape` is equal for answers that are the same up to symmetry.
    """

    field: str
    read: Callable[[Any, str], Answer]
    find: Callable[[Any, Iterable[Sheet]], Answer]
    write: Callable[[Mapping[str, Any], Answer], str]
    shape: Callable[[Any, Answer], Hashable]


LAYOUT = Notation("layout", layouts.read_layout, layouts.find_layout, layout_text, layouts.layout_shape)
PLAY = Notation("moves", plays.read_play, plays.find_play, plays.numbered_text, plays.play_shape)
BLOCK = Notation("moves", plays.read_block, plays.find_block, plays.block_text, plays.block_shape)


def notation_of(kind: str) -> Notation:
    notation: Notation = load(PUZZLES[kind].notation)
    return notation


def read_answer(instance: Instance, path: Path | str) -> Answer:
    with within(path):
        return only_answer(instance, read_entry(instance, Path(path)))


def parse_answer(instance: Instance, text: str) -> Answer:
    return only_answer(instance, _parse_entry(instance, text))


def read_entry(instance: Instance, path: Path) -> dict[str, Any]:
    """The file's answer, with all else that it claims if it is a result or a record."""
    data = read_bytes(path, limits.ANSWER_BYTES)
    if data.startswith(workbooks.SIGNATURE):
        return notation_of(instance.puzzle.kind).find(instance.puzzle, workbooks.sheets_of_workbook(data))
    return _parse_entry(instance, decode(data, str(path)))


def only_answer(instance: Instance, entry: Mapping[str, Any]) -> Answer:
    answer, field = answer_in(entry), notation_of(instance.puzzle.kind).field
    if not answer or ("moves" in answer) != (field == "moves"):
        raise InputError(f"the file holds no `{field}`")
    return answer


def answer_of_list(instance: Instance, items: Sequence[Any]) -> Answer:
    """A bare list: of placements, of moves, or of a picture's rows as text or as lists of marks."""
    notation = notation_of(instance.puzzle.kind)
    if items and all(isinstance(item, Mapping) for item in items):
        return {"placements": list(items)}
    if items and all(isinstance(item, str) for item in items):
        return notation.read(instance.puzzle, "\n".join(items))
    if items and notation is LAYOUT and all(isinstance(item, list | tuple) for item in items):
        if instance.puzzle.describe().get("lattice") == "cubic":
            return {"layout": list(map(list, items))}
        rows = [
            Row(n, ["." if mark is None else str(mark) for mark in row]) for n, row in enumerate(items, 1)
        ]
        return notation.find(instance.puzzle, [Sheet(rows)])
    return {notation.field: list(items)}


def _parse_entry(instance: Instance, text: str) -> dict[str, Any]:
    if (stored := read_json_answer(text)) is not None:
        return stored if isinstance(stored, dict) else answer_of_list(instance, stored)
    if not text.strip():
        raise InputError("the file is empty")
    limits.require_at_most(text.count("\n"), limits.ANSWER_LINES, "lines")
    if (answer := _answer_of_solver(instance, text)) is not None:
        return answer
    limits.require_at_most(len(text), limits.PICTURE_CHARACTERS, "characters in the picture")
    return notation_of(instance.puzzle.kind).read(instance.puzzle, text)


def _answer_of_solver(instance: Instance, text: str) -> Answer | None:
    positions = ones_in(text, GLPK_BY_POSITION)
    ones = read_model(text) if positions is None else positions
    if ones is None:
        return None
    from gridproof.pipeline.formats import export  # the encodings are slow to import

    return (export.answer_from_model if positions is None else export.answer_from_columns)(instance, ones)


def answer_text(question: Mapping[str, Any], answer: Answer) -> str:
    """A layout's rows, or numbered crosses, as `parse_answer` reads them."""
    return notation_of(question["puzzle"]).write(question, answer)
