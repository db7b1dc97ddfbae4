"""Checks a layout of pieces, rule by rule."""

from collections.abc import Iterator, Mapping, Sequence, Set
from functools import lru_cache
from typing import Any

from gridproof.pipeline.verify.geometry import (
    MIRRORS,
    ROTATIONS,
    Point,
    connected_parts,
    marked,
    moved,
    named,
    outline,
)
from gridproof.pipeline.verify.twins import r_errors, r_of, twin_errors
from gridproof.pipeline.verify.verdict import Verdict

Question = Mapping[str, Any]
Pieces = Mapping[str, set[Point]]

MOTIONS_BY_TURNS = {"free": ROTATIONS + MIRRORS, "rotate": ROTATIONS, "fixed": ROTATIONS[:1]}
# Half of each neighbourhood is enough: the other piece looks the other way.
EDGES = {(1, 0): "an edge", (0, 1): "an edge"}
CORNERS = {(1, 1): "a corner", (-1, 1): "a corner"}
BANNED_BY_CONTACT = {"none": EDGES | CORNERS, "corners": EDGES, "any": {}}


def check_layout(question: Question, layout: object) -> Verdict:
    if not isinstance(layout, list | tuple) or not all(isinstance(row, str) for row in layout):
        return Verdict.rejected(["form: `layout` must be a list of rows, each a string"])
    if errors := list(_size_errors(question["board"], layout)):
        return Verdict.rejected(errors)
    board, pieces = marked(question["board"])["X"], marked(layout)
    errors = partial_layout_errors(question, layout)
    errors += _given_errors(question, pieces)
    if question["objective"] != "max-pieces":
        errors += [f"missing piece: {mark} is not placed" for mark in _marks(question) if mark not in pieces]
    if not errors:
        errors += r_errors(question, pieces)
    if errors:
        return Verdict.rejected(errors)
    return Verdict.accepted(_value(question["objective"], board, pieces))


def partial_layout_errors(question: Question, layout: Sequence[str]) -> list[str]:
    """The mistakes that no further piece can mend, in a picture of the board's size."""
    board, pieces, marks = marked(question["board"])["X"], marked(layout), _marks(question)
    errors: list[str] = []
    for mark, cells in pieces.items():
        if mark in marks:
            errors += _shape_errors(question, mark, cells)
        elif mark.isascii() and mark.upper() in marks:
            errors.append(f"sets: {mark} at {named(cells)} is in a second set, and the puzzle has one")
        else:
            errors.append(f"unknown piece: {mark!r} at {named(cells)} is not a piece of this puzzle")
        if outside := cells - board:
            errors.append(f"board: {mark!r} covers {named(outside)}, where the board has a hole")
    known = {mark: cells for mark, cells in pieces.items() if mark in marks}
    is_each_piece_sound = not errors
    errors += _contact_errors(question.get("contact", "none"), known)
    if is_each_piece_sound:
        errors += twin_errors(question, board, known)
    return errors


def _marks(question: Question) -> list[str]:
    letters = list(question["pieces"])
    return letters + [letter.lower() for letter in letters] if question.get("sets", 2) == 2 else letters


def _size_errors(board: Sequence[str], layout: Sequence[str]) -> Iterator[str]:
    if len(layout) != len(board):
        yield f"board: the layout has {len(layout)} rows, and the board has {len(board)}"
    for y, row in enumerate(layout[: len(board)]):
        if len(row) != len(board[0]):
            yield f"board: row y = {y} has {len(row)} cells, and the board is {len(board[0])} wide"


@lru_cache(maxsize=256)
def _outlines(drawing: tuple[str, ...], turns: str) -> set[frozenset[Point]]:
    cells = marked(drawing)["X"]
    return {outline(moved(cells, motion)) for motion in MOTIONS_BY_TURNS[turns]}


def _shape_errors(question: Question, mark: str, cells: Set[Point]) -> Iterator[str]:
    drawing, turns = tuple(question["pieces"][mark.upper()]), question.get("turns", "free")
    if outline(cells) in _outlines(drawing, turns):
        return
    allowed, parts = _outlines(drawing, "free"), connected_parts(cells)
    if outline(cells) in allowed:
        yield f"turns: {mark} at {named(cells)} is turned or flipped in a way that `turns: {turns}` forbids"
    elif all(outline(part) in allowed for part in parts):
        yield f"repeated piece: {mark} is placed {len(parts)} times, at {named(cells)}"
    else:
        yield f"shape: the cells marked {mark}, {named(cells)}, do not have the shape of piece {mark.upper()}"


def _contact_errors(contact: str, pieces: Pieces) -> list[str]:
    mark_at = {cell: mark for mark, cells in pieces.items() for cell in cells}
    error_by_pair: dict[frozenset[str], str] = {}
    for (dx, dy), shared in BANNED_BY_CONTACT[contact].items():
        for (x, y), mark in mark_at.items():
            other = mark_at.get((x + dx, y + dy), mark)
            if other != mark and other.isupper() == mark.isupper():
                error_by_pair.setdefault(
                    frozenset((mark, other)),
                    f"contact: {mark} at {(x, y)} and {other} at {(x + dx, y + dy)} "
                    f"are in one set and touch at {shared}",
                )
    return sorted(error_by_pair.values())


def _given_errors(question: Question, pieces: Pieces) -> Iterator[str]:
    for mark, cells in marked(question.get("given") or ()).items():
        if pieces.get(mark) != cells:
            yield f"given: {mark} must stay where it is given, at {named(cells)}"


def _value(objective: str, board: Set[Point], pieces: Pieces) -> int | None:
    if objective in ("min-r", "max-r"):
        return r_of(pieces)
    if objective == "max-free-region":
        empty = set(board).difference(*pieces.values())
        return max(map(len, connected_parts(empty)), default=0)
    return len(pieces) if objective == "max-pieces" else None
