"""The pieces of a packing: those that the question offers, and those that an answer places."""

from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import Any, NamedTuple

from gridproof.pipeline.verify.geometry import Point, drawn, is_point, marked, named
from gridproof.pipeline.verify.lattices import Lattice, lattice_of
from gridproof.pipeline.verify.verdict import Mistake

Question = Mapping[str, Any]

LEAVING_PIECES_OUT = ("max-pieces", "min-pieces")


class Offer(NamedTuple):
    cells: frozenset[Point]
    least: int
    most: float


class Placed(NamedTuple):
    """`set_number` counts from 1."""

    name: str
    set_number: int
    cells: frozenset[Point]

    @property
    def key(self) -> tuple[str, int]:
        return self.name, self.set_number

    @property
    def label(self) -> str:
        return label_of(*self.key)


Offers = Mapping[tuple[str, int], Offer]


def label_of(name: str, set_number: int) -> str:
    """What messages call a piece: its mark in a layout, if it has one."""
    if set_number == 1:
        return name
    return name.lower() if set_number == 2 and is_letter(name) else f"{name} of set {set_number}"


def offers_of(question: Question) -> Offers:
    sets = question.get("sets", 2)
    if isinstance(sets, int):
        copies = [question.get("copies", {})] * sets
        sets = [question["pieces"]] * sets
    else:
        copies = question.get("copies", [{}] * len(sets))
    offers = {}
    for number, (pieces, amounts) in enumerate(zip(sets, copies, strict=True), 1):
        for name, drawing in pieces.items():
            least, most = _ends(amounts.get(name, 1))
            least = 0 if question["objective"] in LEAVING_PIECES_OUT else least
            offers[name, number] = Offer(frozenset(drawn(drawing)), least, most)
    return offers


def has_twins(question: Question) -> bool:
    are_single = "copies" not in question and question["objective"] not in LEAVING_PIECES_OUT
    return question.get("sets", 2) == 2 and are_single


def form_errors(question: Question, answer: Mapping[str, Any]) -> Iterator[Mistake]:
    """Whatever keeps `pieces_in` from reading the answer."""
    layout, placements = answer.get("layout"), answer.get("placements")
    if layout is not None:
        yield from _layout_form_errors(question["board"], layout)
    if isinstance(placements, list | tuple):
        for number, entry in enumerate(placements, 1):
            if fault := _entry_fault(entry, lattice_of(question).dimensions):
                yield Mistake(f"form: placement {number} {fault}")
    elif placements is not None:
        yield Mistake("form: `placements` must be a list")


def placed_from(entry: Mapping[str, Any]) -> Placed:
    return Placed(entry["piece"], entry["set"], frozenset(map(tuple, entry["cells"])))


def pieces_in(lattice: Lattice, offers: Offers, answer: Mapping[str, Any]) -> list[Placed]:
    if answer.get("placements") is not None:
        return list(map(placed_from, answer["placements"]))
    pieces = []
    for mark, cells in marked(answer["layout"]).items():
        key = (mark.upper(), 2) if "a" <= mark <= "z" else (mark, 1)
        pieces += [Placed(*key, frozenset(part)) for part in _copies(lattice, offers.get(key), cells)]
    return pieces


def given_pieces(question: Question, offers: Offers) -> list[Placed]:
    given = question.get("given", [])
    is_listed = all(isinstance(entry, Mapping) for entry in given)
    return pieces_in(lattice_of(question), offers, {"placements" if is_listed else "layout": given})


def disagreement_errors(layout: Sequence[Any], pieces: Sequence[Placed]) -> Iterator[Mistake]:
    """An answer that is written in both ways must say one thing."""
    pictured = {(cell, mark) for mark, cells in marked(layout).items() for cell in cells}
    listed = {(cell, piece.label) for piece in pieces for cell in piece.cells}
    if differing := {cell for cell, _ in pictured ^ listed}:
        yield Mistake(f"form: `layout` and `placements` differ at {named(differing)}", differing)


def is_letter(name: str) -> bool:
    return len(name) == 1 and "A" <= name <= "Z"


def _ends(copies: Any) -> tuple[int, float]:
    if copies == "any":
        return 0, inf
    return (copies, copies) if isinstance(copies, int) else (copies[0], copies[1])


def _copies(lattice: Lattice, offer: Offer | None, cells: set[Point]) -> list[set[Point]]:
    """In a layout, only the gaps between them tell the copies of a piece apart."""
    if offer is None or offer.most <= 1:
        return [cells]
    size = len(offer.cells)
    if size == 1:
        return [{cell} for cell in sorted(cells)]
    return [cells] if len(cells) == size else sorted(lattice.parts(cells), key=min)


def _layout_form_errors(board: Sequence[Any], layout: object) -> Iterator[Mistake]:
    if isinstance(board[0], str):
        yield from _layer_form_errors(board, layout)
    elif not isinstance(layout, list | tuple) or len(layout) != len(board):
        yield Mistake(f"form: `layout` must be a list of {len(board)} layers, each a list of rows")
    else:
        for z, layer in enumerate(layout):
            yield from (
                Mistake(f"{text}, in layer z = {z}") for text, _ in _layer_form_errors(board[z], layer)
            )


def _layer_form_errors(board: Sequence[str], layout: object) -> Iterator[Mistake]:
    if not isinstance(layout, list | tuple) or not all(isinstance(row, str) for row in layout):
        yield Mistake("form: `layout` must be a list of rows, each a string")
        return
    if len(layout) != len(board):
        yield Mistake(f"board: the layout has {len(layout)} rows, and the board has {len(board)}")
    for y, row in enumerate(layout[: len(board)]):
        if len(row) != len(board[0]):
            yield Mistake(f"board: row y = {y} has {len(row)} cells, and the board is {len(board[0])} wide")


def _entry_fault(entry: object, dimensions: int) -> str | None:
    if not isinstance(entry, Mapping) or not isinstance(entry.get("piece"), str):
        return "has no `piece`, the piece's name"
    if type(entry.get("set")) is not int or not 0 < entry["set"] < 10**9:
        return "has no `set`, a whole number from 1"
    cells = entry.get("cells")
    if not isinstance(cells, list | tuple) or not cells or not all(is_point(c, dimensions) for c in cells):
        return (
            f"has no `cells`, a list of {'[x, y] pairs' if dimensions == 2 else '[x, y, z]'} of whole numbers"
        )
    return "lists a cell twice" if len(set(map(tuple, cells))) < len(cells) else None
