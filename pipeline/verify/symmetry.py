"""The rule that a motion of the board's bounding box takes each piece onto one like it."""

from collections.abc import Callable, Iterator, Sequence, Set

from gridproof.pipeline.verify.geometry import Point, named, top_left
from gridproof.pipeline.verify.pieces import Placed, Question
from gridproof.pipeline.verify.verdict import Mistake

# Of a cell's distances from the box's left, top, right and bottom, the image's from the left and the top.
BOX_MOTIONS: dict[str, Callable[[int, int, int, int], Point]] = {
    "left-right": lambda left, top, right, bottom: (right, top),
    "top-bottom": lambda left, top, right, bottom: (left, bottom),
    "diagonal": lambda left, top, right, bottom: (top, left),
    "half-turn": lambda left, top, right, bottom: (right, bottom),
    "quarter-turn": lambda left, top, right, bottom: (bottom, left),
}


def symmetry_errors(question: Question, board: Set[Point], pieces: Sequence[Placed]) -> Iterator[Mistake]:
    if (motion := question.get("symmetry")) in BOX_MOTIONS:
        move, placed = mover(motion, board), set(pieces)
        for piece in pieces:
            if (image := piece._replace(cells=move(piece.cells))) not in placed:
                yield Mistake(
                    f"symmetry: {piece.label} lies at {named(piece.cells)}, and `{motion}` needs "
                    f"one at {named(image.cells)}",
                    piece.cells,
                )


def mover(motion: str, board: Set[Point]) -> Callable[[Set[Point]], frozenset[Point]]:
    left, top = top_left(board)
    right, bottom = max(x for x, _ in board), max(y for _, y in board)

    def move(cells: Set[Point]) -> frozenset[Point]:
        offsets = (BOX_MOTIONS[motion](x - left, y - top, right - x, bottom - y) for x, y in cells)
        return frozenset((left + dx, top + dy) for dx, dy in offsets)

    return move
