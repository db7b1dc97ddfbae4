"""The rules about twins: the two pieces of one name. A pair that is not fully placed is passed over."""

from collections.abc import Iterator, Mapping, Sequence, Set

from gridproof.pipeline.verify.geometry import Point, named, neighbours
from gridproof.pipeline.verify.lattices import lattice_of
from gridproof.pipeline.verify.pieces import Placed, Question
from gridproof.pipeline.verify.symmetry import mover
from gridproof.pipeline.verify.verdict import Mistake

TWIN_TERMS = ("r", "distance", "touching", "shared_edges")


def twin_distances(pieces: Sequence[Placed]) -> dict[str, int]:
    return {
        first.name: min(abs(x - u) + abs(y - v) for x, y in first.cells for u, v in second.cells) - 1
        for first, second in _pairs(pieces)
    }


def twin_terms(pieces: Sequence[Placed], distances: Mapping[str, int]) -> dict[str, int]:
    touching = [(first, second) for first, second in _pairs(pieces) if distances[first.name] == 0]
    return {
        "r": sum(distance**2 for distance in distances.values()),
        "distance": sum(distances.values()),
        "touching": len(touching),
        "shared_edges": sum(
            len(second.cells.intersection(neighbours(cell)))
            for first, second in touching
            for cell in first.cells
        ),
    }


def twin_errors(question: Question, board: Set[Point], pieces: Sequence[Placed]) -> Iterator[Mistake]:
    limits = question.get("distances") or {}
    distances = twin_distances(pieces) if limits else {}
    half_turn = mover("half-turn", board) if question.get("symmetry") == "central" else None
    outline = lattice_of(question).outline
    for first, second in _pairs(pieces):
        name, broken = first.name, {}
        if half_turn and half_turn(first.cells) != second.cells:
            broken["symmetry"] = "are not swapped by a half turn of the board"
        if question.get("same_orientation") and outline(first.cells) != outline(second.cells):
            broken["same_orientation"] = "are not translations of each other"
        if name in limits and not limits[name][0] <= distances[name] <= limits[name][1]:
            least, most = limits[name]
            allowed = str(least) if least == most else f"{least} to {most}"
            broken["distances"] = f"are at distance {distances[name]}, and must be at {allowed}"
        for rule, fault in broken.items():
            pair = f"{first.label} at {named(first.cells)} and {second.label} at {named(second.cells)}"
            yield Mistake(f"{rule}: {pair} {fault}", first.cells | second.cells)


def r_errors(question: Question, pieces: Sequence[Placed]) -> Iterator[Mistake]:
    most, least = question.get("r_at_most"), question.get("r_at_least")
    if most is None and least is None:
        return
    distances = twin_distances(pieces)
    r = twin_terms(pieces, distances)["r"]
    listed = ", ".join(f"{name} {distance}" for name, distance in distances.items())
    if most is not None and r > most:
        yield Mistake(f"r_at_most: r is {r}, above the limit of {most} (twin distances: {listed})")
    if least is not None and r < least:
        yield Mistake(f"r_at_least: r is {r}, below the limit of {least} (twin distances: {listed})")


def _pairs(pieces: Sequence[Placed]) -> Iterator[tuple[Placed, Placed]]:
    by_key = {piece.key: piece for piece in pieces}
    for name, set_number in sorted(by_key):
        if set_number == 1 and (name, 2) in by_key:
            yield by_key[name, 1], by_key[name, 2]
