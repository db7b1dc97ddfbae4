"""Answers that carry over from one puzzle to another. The verifier alone decides what fits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from gridproof.encodings.crosses.rules import Crosses, answer_of
from gridproof.encodings.grid import ALL_TURNS, IDENTITY, QUARTER_TURN, Cell, Shape, Turn
from gridproof.encodings.packing import Packing, Placement
from gridproof.encodings.puzzle import Answer, Puzzle
from gridproof.pipeline.instance import digest
from gridproof.pipeline.verify import check
from gridproof.reports.site.knowledge.facts import Fact


def best_answer(puzzle: Puzzle, found: Iterable[Fact]) -> Fact | None:
    """One of `found`, with the answer and the value that it has in `puzzle`. The puzzle's own come first."""
    own_hash, sense = digest(puzzle.describe()), puzzle.criterion.sense
    in_order = sorted(found, key=lambda fact: fact.puzzle_hash != own_hash)
    legal = (one for fact in in_order for one in _legal(puzzle, fact, _carried_over(fact, puzzle)))
    if not sense:
        return next(legal, None)
    return max(legal, key=lambda fact: sense * (fact.value or 0), default=None)


def in_every_guise(puzzle: Puzzle, found: Iterable[Fact]) -> Iterator[Fact]:
    """The answers to `puzzle` that a reader can make of `found`, by turning and moving them."""
    for fact in found:
        yield from _legal(puzzle, fact, _guises(fact, puzzle))


def _legal(puzzle: Puzzle, fact: Fact, answers: Iterable[Answer]) -> Iterator[Fact]:
    for answer in answers:
        verdict = check(puzzle.describe(), answer)
        if verdict.valid:
            yield replace(fact, answer=answer, value=verdict.value)


def _carried_over(fact: Fact, puzzle: Puzzle) -> Iterator[Answer]:
    """A layout is tried where it lies, and on another board also in its corner, upright and turned."""
    assert fact.answer is not None
    if isinstance(puzzle, Packing) and isinstance(fact.puzzle, Packing):
        turns = () if fact.puzzle.board == puzzle.board else (IDENTITY, QUARTER_TURN)
        pieces = fact.puzzle.placements_in(fact.answer)
        yield from map(puzzle.answer_of, _layouts(pieces, fact.puzzle.board, puzzle.board, turns))
    else:
        yield fact.answer


def _guises(fact: Fact, puzzle: Puzzle) -> Iterator[Answer]:
    """Every turn is tried, and the sets of a layout also in the other order."""
    assert fact.answer is not None
    source = fact.puzzle
    if isinstance(puzzle, Packing) and isinstance(source, Packing):
        pieces = source.placements_in(fact.answer)
        exchanged = [piece._replace(set_index=source.sets - 1 - piece.set_index) for piece in pieces]
        for coloured in {frozenset(pieces), frozenset(exchanged)}:
            if all(piece.key in puzzle.stock for piece in coloured):
                yield from map(
                    puzzle.answer_of, _layouts(list(coloured), source.board, puzzle.board, ALL_TURNS)
                )
    elif isinstance(puzzle, Crosses) and isinstance(source, Crosses):
        for turn in ALL_TURNS:
            if frozenset(_moved(source.seed, turn, source.seed, puzzle.seed)) == puzzle.seed:
                yield answer_of(_moved(map(tuple, fact.answer["moves"]), turn, source.seed, puzzle.seed))
    elif source.kind == puzzle.kind:
        yield fact.answer


def _layouts(
    pieces: Sequence[Placement], old: Shape, new: Shape, turns: Sequence[Turn]
) -> Iterator[list[Placement]]:
    """Those that lie on the board `new`: unmoved, or turned with the pieces or `old` in its corner."""
    covered = frozenset(chain.from_iterable(piece.cells for piece in pieces))
    layouts = [list(pieces)]
    for turn in turns if covered else ():
        for frame in (covered, old):
            image = dict(zip(covered, _moved(covered, turn, frame, new), strict=True))
            moved = [piece._replace(cells=frozenset(map(image.__getitem__, piece.cells))) for piece in pieces]
            if moved not in layouts:
                layouts.append(moved)
    return (layout for layout in layouts if all(piece.cells <= new for piece in layout))


def _moved(cells: Iterable[Cell], turn: Turn, frame: Shape, target: Shape) -> list[Cell]:
    """Turned, and shifted so that the corner of the turned `frame` lies on that of `target`."""
    start, end = (
        list(map(min, zip(*shape, strict=True))) for shape in ([turn(cell) for cell in frame], target)
    )
    return [tuple(c - s + e for c, s, e in zip(turn(cell), start, end, strict=True)) for cell in cells]
