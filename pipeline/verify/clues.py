"""The rules that look only at which cells are covered."""

from collections.abc import Iterator, Set

from gridproof.pipeline.verify.geometry import Point, connected_parts, marked, named
from gridproof.pipeline.verify.pieces import Question
from gridproof.pipeline.verify.verdict import Mistake


def clue_errors(question: Question, board: Set[Point], covered: Set[Point]) -> Iterator[Mistake]:
    keep_empty = marked(question.get("keep_empty", ())).get("X", set())
    cover = question.get("cover", ())
    wanted = board - keep_empty if cover == "all" else marked(cover).get("X", set())
    if bare := wanted - covered:
        yield Mistake(f"cover: no piece covers {named(bare)}", bare)
    if taken := keep_empty & covered:
        yield Mistake(f"keep_empty: {named(taken)} must stay empty", taken)
    yield from _count_errors(question, board, covered)
    if question.get("empty") == "connected":
        parts = sorted(connected_parts(board - covered), key=lambda part: (-len(part), min(part)))
        for part in parts[1:]:
            yield Mistake(f"empty: the empty cells at {named(part)} are cut off from the others", part)


def _count_errors(question: Question, board: Set[Point], covered: Set[Point]) -> Iterator[Mistake]:
    for key, axis, line in (("row_counts", 1, "row y"), ("column_counts", 0, "column x")):
        for number, wanted in enumerate(question.get(key, ())):
            found = sum(cell[axis] == number for cell in covered)
            if wanted is not None and found != wanted:
                text = f"{key}: {line} = {number} has {found} covered cells, and must have {wanted}"
                yield Mistake(text, [cell for cell in board if cell[axis] == number])
