"""The rules about twins: the two pieces of one letter. A pair that is not fully placed is passed over."""

from collections.abc import Iterator, Mapping, Set
from typing import Any

from gridproof.pipeline.verify.geometry import Point, named, outline, top_left

Pieces = Mapping[str, Set[Point]]


def twin_distances(pieces: Pieces) -> dict[str, int]:
    return {
        letter: min(abs(x - u) + abs(y - v) for x, y in first for u, v in second) - 1
        for letter, first, second in _pairs(pieces)
    }


def r_of(pieces: Pieces) -> int:
    return sum(distance**2 for distance in twin_distances(pieces).values())


def twin_errors(question: Mapping[str, Any], board: Set[Point], pieces: Pieces) -> Iterator[str]:
    limits = question.get("distances") or {}
    distances = twin_distances(pieces) if limits else {}
    for letter, first, second in _pairs(pieces):
        broken = {}
        if question.get("symmetry") == "central" and _half_turned(first, board) != second:
            broken["symmetry"] = "are not swapped by a half turn of the board"
        if question.get("same_orientation") and outline(first) != outline(second):
            broken["same_orientation"] = "are not translations of each other"
        if letter in limits and not limits[letter][0] <= distances[letter] <= limits[letter][1]:
            least, most = limits[letter]
            allowed = str(least) if least == most else f"{least} to {most}"
            broken["distances"] = f"are at distance {distances[letter]}, and must be at {allowed}"
        for rule, fault in broken.items():
            yield f"{rule}: {letter} at {named(first)} and {letter.lower()} at {named(second)} {fault}"


def r_errors(question: Mapping[str, Any], pieces: Pieces) -> Iterator[str]:
    most, least = question.get("r_at_most"), question.get("r_at_least")
    if most is None and least is None:
        return
    r = r_of(pieces)
    distances = ", ".join(f"{letter} {distance}" for letter, distance in twin_distances(pieces).items())
    if most is not None and r > most:
        yield f"r_at_most: r is {r}, above the limit of {most} (twin distances: {distances})"
    if least is not None and r < least:
        yield f"r_at_least: r is {r}, below the limit of {least} (twin distances: {distances})"


def _pairs(pieces: Pieces) -> Iterator[tuple[str, Set[Point], Set[Point]]]:
    for mark in sorted(pieces):
        if mark.isupper() and mark.lower() in pieces:
            yield mark, pieces[mark], pieces[mark.lower()]


def _half_turned(cells: Set[Point], board: Set[Point]) -> set[Point]:
    left, top = top_left(board)
    right, bottom = max(x for x, _ in board), max(y for _, y in board)
    return {(right - (x - left), bottom - (y - top)) for x, y in cells}
