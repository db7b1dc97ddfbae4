"""The best answer to a puzzle among those found for its relatives. The verifier alone decides what fits."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from gridproof.encodings.grid import IDENTITY, QUARTER_TURN, bounding_box, shifted
from gridproof.encodings.packing import Packing
from gridproof.encodings.puzzle import Answer, Puzzle
from gridproof.pipeline.instance import digest
from gridproof.pipeline.verify import check
from gridproof.reports.site.knowledge.facts import Fact


def best_answer(puzzle: Puzzle, found: Iterable[Fact]) -> Fact | None:
    """One of `found`, with the answer and the value that it has in `puzzle`. The puzzle's own come first."""
    own_hash, sense = digest(puzzle.describe()), puzzle.criterion.sense
    legal = _legal(puzzle, sorted(found, key=lambda fact: fact.puzzle_hash != own_hash))
    if not sense:
        return next(legal, None)
    return max(legal, key=lambda fact: sense * (fact.value or 0), default=None)


def _legal(puzzle: Puzzle, found: Iterable[Fact]) -> Iterator[Fact]:
    question = puzzle.describe()
    for fact in found:
        for answer in _carried_over(fact, puzzle):
            verdict = check(question, answer)
            if verdict.valid:
                yield replace(fact, answer=answer, value=verdict.value)


def _carried_over(fact: Fact, puzzle: Puzzle) -> Iterator[Answer]:
    """A layout is tried where it lies, and on another board also in its corner, upright and turned."""
    assert fact.answer is not None
    if not (isinstance(puzzle, Packing) and isinstance(fact.puzzle, Packing)):
        yield fact.answer
        return
    pieces = fact.puzzle.placements_in(fact.answer)
    covered = [cell for piece in pieces for cell in piece.cells]
    if puzzle.board.issuperset(covered):
        yield puzzle.answer_of(pieces)
    if fact.puzzle.board == puzzle.board or not covered:
        return
    left, top, _, _ = bounding_box(puzzle.board)
    for turn in (IDENTITY, QUARTER_TURN):
        turned = [frozenset(turn(cell) for cell in piece.cells) for piece in pieces]
        x, y, _, _ = bounding_box(chain(*turned))
        moved = [
            piece._replace(cells=shifted(cells, left - x, top - y))
            for piece, cells in zip(pieces, turned, strict=True)
        ]
        if moved != list(pieces) and all(piece.cells <= puzzle.board for piece in moved):
            yield puzzle.answer_of(moved)
