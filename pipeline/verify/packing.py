"""Checks a layout of pieces, rule by rule."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import lru_cache, reduce
from operator import getitem
from typing import Any

from gridproof.pipeline.verify.clues import clue_errors
from gridproof.pipeline.verify.geometry import Point, connected_parts, drawn, named
from gridproof.pipeline.verify.lattices import Lattice, Outline, lattice_of
from gridproof.pipeline.verify.pieces import (
    Offer,
    Offers,
    Placed,
    Question,
    disagreement_errors,
    form_errors,
    given_pieces,
    has_twins,
    label_of,
    offers_of,
    pieces_in,
)
from gridproof.pipeline.verify.symmetry import symmetry_errors
from gridproof.pipeline.verify.twins import TWIN_TERMS, r_errors, twin_distances, twin_errors, twin_terms
from gridproof.pipeline.verify.verdict import Mistake, Verdict

MEASURED_TERMS = ("pieces", "covered", "points", "piece_points", "enclosed", *TWIN_TERMS)
VALUE_BY_OBJECTIVE = {
    "any": None,
    "count": None,
    "min-r": "r",
    "max-r": "r",
    "max-pieces": "pieces",
    "min-pieces": "pieces",
    "max-enclosed": "enclosed",
    "max-free-region": "free_region",
    "min-score": "score",
    "max-score": "score",
}


def check_layout(question: Question, answer: Mapping[str, Any]) -> Verdict:
    if errors := list(form_errors(question, answer)):
        return Verdict.rejected(errors)
    offers, board = offers_of(question), drawn(question["board"])
    pieces = pieces_in(lattice_of(question), offers, answer)
    errors = _lasting_errors(question, offers, board, pieces)
    errors += _given_errors(question, offers, pieces)
    errors += _missing_errors(offers, pieces)
    errors += clue_errors(question, board, pieces)
    errors += symmetry_errors(question, board, pieces)
    if not errors and answer.get("layout") is not None and answer.get("placements") is not None:
        errors += disagreement_errors(answer["layout"], pieces)
    if not errors:
        errors += r_errors(question, pieces)
    return Verdict.rejected(errors) if errors else _measured(question, board, pieces)


def partial_layout_errors(question: Question, answer: Mapping[str, Any]) -> list[str]:
    """The mistakes among some pieces that no further piece can mend. Clues are not looked at."""
    offers, board = offers_of(question), drawn(question["board"])
    errors = list(form_errors(question, answer))
    errors = errors or _lasting_errors(
        question, offers, board, pieces_in(lattice_of(question), offers, answer)
    )
    return [error.text for error in errors]


def _lasting_errors(
    question: Question, offers: Offers, board: Set[Point], pieces: list[Placed]
) -> list[Mistake]:
    lattice = lattice_of(question)
    errors: list[Mistake] = []
    for piece in pieces:
        if piece.key in offers:
            errors += _shape_errors(lattice, offers[piece.key], question.get("turns", "free"), piece)
        else:
            errors.append(_stranger_error(offers, piece))
        if outside := piece.cells - board:
            text = f"board: {piece.label!r} covers {named(outside)}, where the board has no cell"
            errors.append(Mistake(text, outside))
    known = [piece for piece in pieces if piece.key in offers]
    errors += _surplus_errors(offers, known)
    errors += _overlap_errors(known)
    is_each_piece_sound = not errors
    errors += _contact_errors(lattice, question.get("contact", "none"), known)
    if is_each_piece_sound and has_twins(question):
        errors += twin_errors(question, board, known)
    return errors


def _stranger_error(offers: Offers, piece: Placed) -> Mistake:
    sets, where = max(number for _, number in offers), named(piece.cells)
    if piece.set_number > sets and any(name == piece.name for name, _ in offers):
        text = f"sets: {piece.label} at {where} is in set {piece.set_number}, and the puzzle has only {sets}"
    else:
        text = f"unknown piece: {piece.label!r} at {where} is not a piece of this puzzle"
    return Mistake(text, piece.cells)


@lru_cache(maxsize=4096)
def _outlines(lattice: Lattice, cells: frozenset[Point], turns: str) -> set[Outline]:
    return lattice.outlines(cells, turns)


def _shape_errors(lattice: Lattice, offer: Offer, turns: str, piece: Placed) -> Iterator[Mistake]:
    cells, label = piece.cells, piece.label
    if lattice.outline(cells) in _outlines(lattice, offer.cells, turns):
        return
    allowed, parts = _outlines(lattice, offer.cells, "free"), lattice.parts(cells)
    if lattice.outline(cells) in allowed:
        text = f"turns: {label} at {named(cells)} is turned or flipped in a way that `turns: {turns}` forbids"
    elif offer.most <= 1 and all(lattice.outline(part) in allowed for part in parts):
        text = f"repeated piece: {label} is placed {len(parts)} times, at {named(cells)}"
    else:
        text = f"shape: the cells marked {label}, {named(cells)}, do not have the shape of piece {piece.name}"
    yield Mistake(text, cells)


def _copies_by_key(pieces: Sequence[Placed]) -> defaultdict[tuple[str, int], list[Placed]]:
    copies = defaultdict(list)
    for piece in pieces:
        copies[piece.key].append(piece)
    return copies


def _surplus_errors(offers: Offers, pieces: Sequence[Placed]) -> Iterator[Mistake]:
    for key, copies in _copies_by_key(pieces).items():
        if len(copies) > offers[key].most:
            cells = {cell for piece in copies for cell in piece.cells}
            yield Mistake(
                f"repeated piece: the set has {offers[key].most} of {label_of(*key)}, "
                f"and the layout has {len(copies)}, at {named(cells)}",
                cells,
            )


def _missing_errors(offers: Offers, pieces: Sequence[Placed]) -> Iterator[Mistake]:
    copies = _copies_by_key(pieces)
    for key, offer in offers.items():
        if (placed := len(copies[key])) < offer.least:
            fault = "is not placed" if offer.least == 1 else f"needs {offer.least} copies, and has {placed}"
            yield Mistake(f"missing piece: {label_of(*key)} {fault}")


def _overlap_errors(pieces: Sequence[Placed]) -> Iterator[Mistake]:
    covered: set[Point] = set()
    for piece in pieces:
        if shared := covered & piece.cells:
            yield Mistake(f"overlap: {piece.label} lies on another piece at {named(shared)}", shared)
        covered |= piece.cells


def _contact_errors(lattice: Lattice, contact: str, pieces: Sequence[Placed]) -> list[Mistake]:
    """One for each pair of pieces, which names a shared side if they have one."""
    piece_at = {cell: piece for piece in pieces for cell in sorted(piece.cells)}
    contacts = [
        (near not in lattice.neighbours(cell), cell, near)
        for cell, piece in piece_at.items()
        for near in lattice.too_near(cell, contact)
        if (other := piece_at.get(near, piece)) is not piece and other.set_number == piece.set_number
    ]
    error_by_pair: dict[frozenset[Placed], Mistake] = {}
    for is_corner, cell, near in sorted(contacts):
        piece, other = piece_at[cell], piece_at[near]
        shared = "a corner" if is_corner else "an edge" if lattice.dimensions == 2 else "a face"
        pair = f"{piece.label} at {cell} and {other.label} at {near}"
        text = f"contact: {pair} are in one set and touch at {shared}"
        error_by_pair.setdefault(frozenset((piece, other)), Mistake(text, (cell, near)))
    return sorted(error_by_pair.values())


def _given_errors(question: Question, offers: Offers, pieces: Sequence[Placed]) -> Iterator[Mistake]:
    placed = set(pieces)
    for piece in given_pieces(question, offers):
        if piece not in placed:
            text = f"given: {piece.label} must stay where it is given, at {named(piece.cells)}"
            yield Mistake(text, piece.cells)


def _measured(question: Question, board: Set[Point], pieces: Sequence[Placed]) -> Verdict:
    lattice, covered = lattice_of(question), {cell for piece in pieces for cell in piece.cells}
    free_region = max(map(len, lattice.parts(board - covered)), default=0)
    distances = twin_distances(pieces) if has_twins(question) and "lattice" not in question else None
    terms = {"pieces": len(pieces), "covered": len(covered)}
    weights = weights_of(question)
    if "points" in question:
        terms["points"] = sum(points_of(question, cell) for cell in covered)
    if "piece_points" in weights:
        terms["piece_points"] = sum(question.get("piece_points", {}).get(piece.name, 0) for piece in pieces)
    if "enclosed" in weights:
        terms["enclosed"] = len(_enclosed(lattice, board, covered))
    if distances is not None:
        terms |= twin_terms(pieces, distances)
    measured = terms | {"free_region": free_region}
    verdict = Verdict.accepted(
        sum(weight * measured[term] for term, weight in weights.items()) if weights else None
    )
    verdict.terms, verdict.distances, verdict.free_region = terms, distances, free_region
    return verdict


def weights_of(question: Question) -> Mapping[str, int]:
    """What the value adds up. Empty if there is no value."""
    measure = VALUE_BY_OBJECTIVE[question["objective"]]
    return dict(question["score"]) if measure == "score" else {measure: 1} if measure else {}


def points_of(question: Question, cell: Point) -> int:
    points: int = reduce(getitem, reversed(cell), question["points"])
    return points


def _enclosed(lattice: Lattice, board: Set[Point], covered: Set[Point]) -> list[Point]:
    parts = connected_parts(board - covered, lattice.touching)
    closed = (
        part for part in parts if all(near in board for cell in part for near in lattice.touching(cell))
    )
    return [cell for part in closed for cell in part]
