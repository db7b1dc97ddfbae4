"""Answers that carry over from one puzzle to another. The verifier alone decides what fits."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from operator import add, sub

from gridproof.encodings.crosses.rules import Crosses, answer_of, play_in_order
from gridproof.encodings.grid import Cell, Shape, lowest_corner
from gridproof.encodings.lattice import SQUARE, Lattice, Motion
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
    """A layout is tried where it lies, and on another board also in its corner, in each rotation."""
    assert fact.answer is not None
    if isinstance(puzzle, Packing) and isinstance(fact.puzzle, Packing):
        motions = () if fact.puzzle.board == puzzle.board else puzzle.lattice.rotations
        yield from _layouts(fact.puzzle.placements_in(fact.answer), fact.puzzle.board, puzzle, motions)
    else:
        yield fact.answer


def _guises(fact: Fact, puzzle: Puzzle) -> Iterator[Answer]:
    """Every motion is tried, and the sets of a layout also in the other order."""
    assert fact.answer is not None
    source = fact.puzzle
    if isinstance(puzzle, Packing) and isinstance(source, Packing):
        pieces = source.placements_in(fact.answer)
        exchanged = [piece._replace(set_index=source.sets - 1 - piece.set_index) for piece in pieces]
        for layout in (pieces, exchanged) if source.sets > 1 else (pieces,):
            if source.lattice is puzzle.lattice and all(piece.key in puzzle.stock for piece in layout):
                yield from _layouts(layout, source.board, puzzle, puzzle.lattice.motions)
    elif isinstance(puzzle, Crosses) and isinstance(source, Crosses):
        yield from _plays(puzzle.seed, source.seed.union(map(tuple, fact.answer["moves"])))
    elif source.kind == puzzle.kind:
        yield fact.answer


def _plays(seed: Shape, position: Shape) -> Iterator[Answer]:
    """Those that grow the seed into the position, whichever seed that was first grown from."""
    left, top = min(seed)
    for shape in SQUARE.orientations(position):
        for x, y in shape:
            if all((u - left + x, v - top + y) in shape for u, v in seed):
                moves, left_over = play_in_order(seed, {(u + left - x, v + top - y) for u, v in shape} - seed)
                if not left_over:
                    yield answer_of(moves)


def _layouts(
    pieces: Sequence[Placement], old_board: Shape, puzzle: Packing, motions: Sequence[Motion]
) -> Iterator[Answer]:
    """Those that lie on the puzzle's board: unmoved, or with the pieces or their old board in its corner."""
    covered = frozenset(cell for piece in pieces for cell in piece.cells)
    if covered <= puzzle.board:
        yield puzzle.answer_of(pieces)
    if not 0 < len(covered) <= len(puzzle.board):
        return
    tried = {frozenset(pieces)}
    for motion, frame in product(motions, (covered, old_board)):
        move = _into_the_corner(puzzle.lattice, motion, frame, puzzle.board)
        if all(move(cell) in puzzle.board for cell in covered):
            moved = frozenset(piece._replace(cells=frozenset(map(move, piece.cells))) for piece in pieces)
            if moved not in tried:
                tried.add(moved)
                yield puzzle.answer_of(moved)


def _into_the_corner(lattice: Lattice, motion: Motion, frame: Shape, target: Shape) -> Callable[[Cell], Cell]:
    """The motion, and then the shift that brings `frame` as near as it can get to `target`'s corner."""
    x, *others = offset = tuple(map(sub, lowest_corner(target), lowest_corner(map(motion, frame))))
    shift = offset if lattice.allows_shift(offset) else (x + 1, *others)
    return lambda cell: tuple(map(add, motion(cell), shift))
