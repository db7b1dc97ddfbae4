"""What a packing is measured by: its score, its empty cells, and its twins' distances."""

from collections.abc import Iterator

from gridproof.encodings.grid import Shape
from gridproof.encodings.packing import Packing
from gridproof.encodings.packing.objectives import DISTANCE, TOUCHING, R
from gridproof.encodings.puzzle import Answer
from gridproof.pipeline.verify import check
from gridproof.reports.questions import Question, packing_of
from gridproof.reports.words import Phrase


def uses_r(puzzle: Packing) -> bool:
    return R in puzzle.weights or puzzle.r_at_most is not None or puzzle.r_at_least is not None


def uses_distances(puzzle: Packing) -> bool:
    return uses_r(puzzle) or bool(puzzle.distances or puzzle.weights.keys() & {DISTANCE, TOUCHING})


def table_has_r(puzzle: Packing) -> bool:
    """Unless the question is about the distances themselves."""
    return uses_r(puzzle) or not uses_distances(puzzle)


def free_region(puzzle: Packing, answer: Answer) -> Shape:
    return max(puzzle.lattice.regions(_empty(puzzle, answer)), key=len, default=frozenset())


def enclosed(puzzle: Packing, answer: Answer) -> Shape:
    inside, around = set(_empty(puzzle, answer)), puzzle.lattice.around
    reached = [cell for cell in inside if not puzzle.board.issuperset(around(cell))]
    inside.difference_update(reached)
    for cell in reached:  # it grows on the way
        reached += inside.intersection(around(cell))
        inside.difference_update(around(cell))
    return frozenset(inside)


def _empty(puzzle: Packing, answer: Answer) -> Shape:
    return puzzle.board.difference(*(piece.cells for piece in puzzle.placements_in(answer)))


def formula(puzzle: Packing) -> list[str | Phrase]:
    """The score, with its rewards before its penalties."""
    parts: list[str | Phrase] = []
    for term, weight in sorted(puzzle.weights.items(), key=lambda item: item[1] < 0):
        if parts:
            parts.append(" −\u00a0" if weight < 0 else " +\u00a0")
        elif weight < 0:
            parts.append("−")
        if abs(weight) != 1:
            parts.append(f"{abs(weight)}\u00a0×\u00a0")
        parts.append(Phrase(f"score.{term}"))
    return parts or ["0"]


def score_parts(question: Question, answer: Answer) -> Iterator[Phrase]:
    """What each term adds to the score of a legal answer."""
    amounts = check(packing_of(question).describe(), answer).terms if "score" in question else None
    if amounts is None:
        return
    for term, weight in packing_of(question).weights.items():
        key, amount = "score.part" if weight == 1 else "score.weighted_part", amounts[term]
        yield Phrase(key, term=Phrase(f"score.{term}"), amount=amount, product=amount * weight)
