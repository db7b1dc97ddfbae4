"""Checks a layout of pieces, rule by rule."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import lru_cache
from typing import Any

from gridproof.pipeline.verify.clues import clue_errors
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
from gridproof.pipeline.verify.pieces import (
    Offer,
    Offers,
    Placed,
    Question,
    disagreement_errors,
    form_errors,
    has_twins,
    label_of,
    offers_of,
    pieces_in,
)
from gridproof.pipeline.verify.twins import r_errors, twin_distances, twin_errors, twin_terms
from gridproof.pipeline.verify.verdict import Mistake, Verdict

MOTIONS_BY_TURNS = {"free": ROTATIONS + MIRRORS, "rotate": ROTATIONS, "fixed": ROTATIONS[:1]}
# Half of each neighbourhood is enough: the other piece looks the other way.
EDGES = {(1, 0): "an edge", (0, 1): "an edge"}
CORNERS = {(1, 1): "a corner", (-1, 1): "a corner"}
BANNED_BY_CONTACT = {"none": EDGES | CORNERS, "corners": EDGES, "any": {}}


def check_layout(question: Question, answer: Mapping[str, Any]) -> Verdict:
    if errors := list(form_errors(question, answer)):
        return Verdict.rejected(errors)
    offers, board = offers_of(question), marked(question["board"])["X"]
    pieces = pieces_in(offers, answer)
    errors = _lasting_errors(question, offers, board, pieces)
    errors += _given_errors(question, offers, pieces)
    errors += _missing_errors(offers, pieces)
    errors += clue_errors(question, board, {cell for piece in pieces for cell in piece.cells})
    if not errors and answer.get("layout") is not None and answer.get("placements") is not None:
        errors += disagreement_errors(answer["layout"], pieces)
    if not errors:
        errors += r_errors(question, pieces)
    return Verdict.rejected(errors) if errors else _measured(question, board, pieces)


def partial_layout_errors(question: Question, answer: Mapping[str, Any]) -> list[str]:
    """The mistakes among some pieces that no further piece can mend. Clues are not looked at."""
    offers, board = offers_of(question), marked(question["board"])["X"]
    errors = list(form_errors(question, answer))
    errors = errors or _lasting_errors(question, offers, board, pieces_in(offers, answer))
    return [error.text for error in errors]


def _lasting_errors(
    question: Question, offers: Offers, board: Set[Point], pieces: list[Placed]
) -> list[Mistake]:
    errors: list[Mistake] = []
    for piece in pieces:
        if piece.key in offers:
            errors += _shape_errors(offers[piece.key], question.get("turns", "free"), piece)
        else:
            errors.append(_stranger_error(offers, piece))
        if outside := piece.cells - board:
            text = f"board: {piece.label!r} covers {named(outside)}, where the board has no cell"
            errors.append(Mistake(text, outside))
    known = [piece for piece in pieces if piece.key in offers]
    errors += _surplus_errors(offers, known)
    errors += _overlap_errors(known)
    is_each_piece_sound = not errors
    errors += _contact_errors(question.get("contact", "none"), known)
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
def _outlines(drawing: tuple[str, ...], turns: str) -> set[frozenset[Point]]:
    cells = marked(drawing)["X"]
    return {outline(moved(cells, motion)) for motion in MOTIONS_BY_TURNS[turns]}


def _shape_errors(offer: Offer, turns: str, piece: Placed) -> Iterator[Mistake]:
    cells, label = piece.cells, piece.label
    if outline(cells) in _outlines(offer.drawing, turns):
        return
    allowed, parts = _outlines(offer.drawing, "free"), connected_parts(cells)
    if outline(cells) in allowed:
        text = f"turns: {label} at {named(cells)} is turned or flipped in a way that `turns: {turns}` forbids"
    elif offer.most <= 1 and all(outline(part) in allowed for part in parts):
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


def _contact_errors(contact: str, pieces: Sequence[Placed]) -> list[Mistake]:
    piece_at = {cell: piece for piece in pieces for cell in sorted(piece.cells)}
    error_by_pair: dict[frozenset[Placed], Mistake] = {}
    for (dx, dy), shared in BANNED_BY_CONTACT[contact].items():
        for (x, y), piece in piece_at.items():
            beside = x + dx, y + dy
            other = piece_at.get(beside, piece)
            if other is not piece and other.set_number == piece.set_number:
                text = (
                    f"contact: {piece.label} at {(x, y)} and {other.label} at {beside} "
                    f"are in one set and touch at {shared}"
                )
                error_by_pair.setdefault(frozenset((piece, other)), Mistake(text, ((x, y), beside)))
    return sorted(error_by_pair.values())


def _given_errors(question: Question, offers: Offers, pieces: Sequence[Placed]) -> Iterator[Mistake]:
    if given := question.get("given"):
        placed = set(pieces)
        for piece in pieces_in(offers, {"layout" if isinstance(given[0], str) else "placements": given}):
            if piece not in placed:
                text = f"given: {piece.label} must stay where it is given, at {named(piece.cells)}"
                yield Mistake(text, piece.cells)


def _measured(question: Question, board: Set[Point], pieces: Sequence[Placed]) -> Verdict:
    covered = {cell for piece in pieces for cell in piece.cells}
    free_region = max(map(len, connected_parts(board - covered)), default=0)
    distances = twin_distances(pieces) if has_twins(question) else None
    terms = {"pieces": len(pieces), "covered": len(covered)}
    if "points" in question:
        terms["points"] = sum(question["points"][y][x] for x, y in covered)
    if distances is not None:
        terms |= twin_terms(pieces, distances)
    verdict = Verdict.accepted(_value(question, terms, free_region))
    verdict.terms, verdict.distances, verdict.free_region = terms, distances, free_region
    return verdict


def _value(question: Question, terms: Mapping[str, int], free_region: int) -> int | None:
    match question["objective"]:
        case "min-r" | "max-r":
            return terms["r"]
        case "max-pieces":
            return terms["pieces"]
        case "max-free-region":
            return free_region
        case "min-score" | "max-score":
            return sum(int(weight) * terms[term] for term, weight in question["score"].items())
    return None
