"""A question in words: a short heading, and the rules that an answer must keep."""

from collections.abc import Iterator, Mapping
from typing import Any

from gridproof.encodings.grid import cells_of
from gridproof.encodings.packing.pieces import PENTOMINOES, TETROMINOES
from gridproof.reports.pictures.crosses import seed_of
from gridproof.reports.words import Phrase

Question = Mapping[str, Any]

NAMED_PIECES = {"pentominoes": PENTOMINOES, "tetrominoes": TETROMINOES}


def name_of_pieces(question: Question) -> str | None:
    shapes = {letter: cells_of(rows) for letter, rows in question["pieces"].items()}
    return next((name for name, pieces in NAMED_PIECES.items() if pieces == shapes), None)


def packing_summary(question: Question) -> Iterator[Phrase]:
    """What sets this question apart from the others, in a few words each."""
    board = question["board"]
    shape = "shaped" if any("." in row for row in board) else "rectangle"
    yield Phrase(f"summary.{shape}", width=len(board[0]), height=len(board))
    yield Phrase(f"summary.{name_of_pieces(question) or 'pieces'}", letters=" ".join(question["pieces"]))
    if question["sets"] == 1:
        yield Phrase("summary.one_set")
    if question["contact"] != "none":
        yield Phrase(f"summary.contact.{question['contact']}")
    if question["turns"] != "free":
        yield Phrase(f"summary.turns.{question['turns']}")
    yield from _symmetry(question, "summary.symmetry")
    for key in ("same_orientation", "r_at_most", "r_at_least", "distances", "given"):
        if question.get(key) is not None:
            yield Phrase(f"summary.{key}", value=question[key])


def packing_terms(question: Question) -> Iterator[Phrase]:
    amount = "some" if question["objective"] == "max-pieces" else "all"
    yield Phrase(f"terms.{amount}_of_{question['sets']}")
    yield Phrase(f"terms.contact.{question['contact']}")
    yield Phrase(f"terms.turns.{question['turns']}")
    if question.get("symmetry") == "central":
        yield Phrase("terms.central")
    for key in ("same_orientation", "r_at_most", "r_at_least", "given"):
        if question.get(key) is not None:
            yield Phrase(f"terms.{key}", value=question[key])
    for letter, (least, most) in question.get("distances", {}).items():
        yield Phrase("terms.distance", letter=letter, range=least if least == most else f"{least}–{most}")


def crosses_summary(question: Question) -> Iterator[Phrase]:
    yield Phrase("summary.seed", size=len(seed_of(question)))
    yield from _symmetry(question, "summary.symmetry")


def crosses_terms(question: Question) -> Iterator[Phrase]:
    yield Phrase("terms.three")
    yield Phrase("terms.four")
    yield from _symmetry(question, "terms.symmetry")


def growth_summary(question: Question) -> Iterator[Phrase]:
    dx, dy = question["shift"]
    yield Phrase("summary.shift", dx=dx, dy=dy)
    yield Phrase(f"summary.{_strip(question)}", width=question.get("width"))


def growth_terms(question: Question) -> Iterator[Phrase]:
    dx, dy = question["shift"]
    yield from crosses_terms(question)
    yield Phrase("terms.shift", dx=dx, dy=dy)
    yield Phrase(f"terms.{_strip(question)}", width=question.get("width"))


def _strip(question: Question) -> str:
    return "wraps" if question.get("wraps") else "width" if "width" in question else "any_width"


def _symmetry(question: Question, section: str) -> Iterator[Phrase]:
    if question.get("symmetry", "none") != "none":
        yield Phrase(f"{section}.{question['symmetry']}")
