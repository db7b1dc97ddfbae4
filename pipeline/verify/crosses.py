"""Replays a play of crosses, move by move."""

from collections.abc import Iterator, Mapping, Sequence, Set
from typing import Any

from gridproof.pipeline.verify.geometry import (
    MIRRORS,
    ROTATIONS,
    Point,
    is_point,
    marked,
    moved,
    named,
    top_left,
)
from gridproof.pipeline.verify.verdict import Mistake, Verdict

LINES = ((1, 0), (0, 1), (1, 1), (-1, 1))
MOTIONS_BY_SYMMETRY = {"mirror": MIRRORS, "central": (ROTATIONS[2],), "quarter": (ROTATIONS[1],)}


def check_play(question: Mapping[str, Any], answer: Mapping[str, Any]) -> Verdict:
    if malformed := form_errors(answer["moves"]):
        return Verdict.rejected(malformed)
    play = [(x, y) for x, y in answer["moves"]]
    objective, symmetry = question["objective"], question.get("symmetry", "none")
    picture = marked(question["final" if objective == "order" else "seed"])

    crosses = set(picture["X"])
    errors = list(_replay(crosses, play))
    if objective == "order":
        errors += _final_errors(picture.get("O", set()), set(play) - picture["X"])
    if objective in ("min-crosses", "count") or symmetry != "none":
        errors += _completeness_errors(crosses)
    if symmetry != "none":
        errors += _symmetry_errors(crosses, symmetry)
    if errors:
        return Verdict.rejected(errors)
    return Verdict.accepted(len(crosses) if objective in ("max-crosses", "min-crosses") else None)


def form_errors(moves: object) -> list[str]:
    if not isinstance(moves, list | tuple):
        return ["form: `moves` must be a list of [x, y] pairs"]
    malformed = [number for number, move in enumerate(moves, 1) if not is_point(move)]
    return [f"form: move {number} is not a pair [x, y] of whole numbers" for number in malformed]


def _longest_row(crosses: Set[Point], cell: Point) -> list[Point]:
    """The longest unbroken row through `cell`, were a cross to stand there."""
    longest: list[Point] = []
    for dx, dy in LINES:
        row = [cell]
        for step_x, step_y in ((dx, dy), (-dx, -dy)):
            x, y = cell[0] + step_x, cell[1] + step_y
            while (x, y) in crosses:
                row.append((x, y))
                x, y = x + step_x, y + step_y
        if len(row) > len(longest):
            longest = row
    return longest


def _replay(crosses: set[Point], play: Sequence[Point]) -> Iterator[Mistake]:
    """Adds the moves to `crosses`, illegal ones too, so that one mistake is reported once."""
    for number, cell in enumerate(play, 1):
        row = _longest_row(crosses, cell)
        if cell in crosses:
            yield Mistake(
                f"occupied: move {number} at {cell} is on a cell that already holds a cross", [cell]
            )
        elif len(row) > 3:
            yield Mistake(
                f"row of four: move {number} at {cell} makes a row of {len(row)}: {named(row)}", row
            )
        elif len(row) < 3:
            yield Mistake(
                f"row of three: move {number} at {cell} is in no row of three adjacent crosses", [cell]
            )
        crosses.add(cell)


def _final_errors(wanted: Set[Point], played: Set[Point]) -> Iterator[Mistake]:
    if missing := wanted - played:
        yield Mistake(f"final: the play leaves out the crosses at {named(missing)}", missing)
    if extra := played - wanted:
        yield Mistake(f"final: the final position has no cross at {named(extra)}", extra)


def _completeness_errors(crosses: Set[Point]) -> Iterator[Mistake]:
    border = {(x + dx, y + dy) for x, y in crosses for dx in (-1, 0, 1) for dy in (-1, 0, 1)} - crosses
    if playable := [cell for cell in border if len(_longest_row(crosses, cell)) == 3]:
        text = f"complete: the position is not complete, a cross can still be added at {named(playable)}"
        yield Mistake(text, playable)


def _symmetry_errors(crosses: Set[Point], symmetry: str) -> Iterator[Mistake]:
    """A symmetry keeps the bounding box, which fixes its centre or axis."""
    cells = list(crosses)
    left, top = top_left(cells)
    unmatched_by_motion = []
    for motion in MOTIONS_BY_SYMMETRY[symmetry]:
        images = moved(cells, motion)
        image_left, image_top = top_left(images)
        unmatched_by_motion.append(
            [
                cell
                for cell, (x, y) in zip(cells, images, strict=True)
                if (x - image_left + left, y - image_top + top) not in crosses
            ]
        )
    if unmatched := min(unmatched_by_motion, key=len):
        text = f"symmetry: the position lacks {symmetry} symmetry, with no counterpart for {named(unmatched)}"
        yield Mistake(text, unmatched)
