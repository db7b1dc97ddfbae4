"""Reasons why a packing has no layout that take no search to see."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from gridproof.encodings.grid import Cell, Shape
from gridproof.encodings.packing.conditions import LINE_AXES
from gridproof.encodings.packing.counting import cells_needed, cells_offered, r_range
from gridproof.encodings.packing.rules import PackingRules

_COUNTED = {"row": "row y = {at}", "column": "column x = {at}", "cells": "the cells from {at}"}
SENTENCES = {
    "too_few_cells": "The pieces cover {needed} cells, and the board has only {room}.",
    "too_few_usable": (
        "The pieces cover {needed} cells, and the board has only {room} that need not stay empty."
    ),
    "too_few_corners": (
        "Pieces of one set may not share a grid vertex. One set needs {needed} vertices, "
        "and the board has only {room}."
    ),
    "fits_nowhere": "Piece {name} fits nowhere on the board.",
    "twins_too_far": "The twins {name} must be {least} apart, and the board allows at most {most}.",
    "no_r": "The limits and the board need r to be at least {least} and at most {most}.",
    "covered_and_empty": "Cell {cell} must be covered, and must also stay empty.",
    "empty_cells_apart": "The empty cells must be connected, and no path can join {one} to {other}.",
    **{
        f"{kind}_{fault}": f"The count of {counted} is {{count}}, and {ending}."
        for kind, counted in _COUNTED.items()
        for fault, ending in (
            ("too_high", "only {cells} of its cells can be covered"),
            ("too_low", "{cells} of its cells must be covered"),
        )
    },
    "totals": "At least {least} cells are covered, going by {demand}, and at most {most}, going by {supply}.",
    "no_such_total": "The clues need {amount} covered cells, and no choice of the pieces has that many.",
    "chessboard": (
        "Coloured as a chessboard, the cells to cover have {excess} more of one colour than of the other, "
        "and the pieces can make up a difference of at most {most}."
    ),
    "chessboard_sums": (
        "Coloured as a chessboard, the cells to cover differ by {excess} between the two colours, "
        "and however the pieces lie, their own differences do not add up to that."
    ),
}
# What `demand` and `supply` stand for.
SOURCES = {
    "pieces": "the pieces",
    "cover": "the cells that must be covered",
    "board": "the board",
    "row": "the row counts",
    "column": "the column counts",
}


class Obstacle(NamedTuple):
    """`facts` fill the gaps in the sentence of its kind, in any language."""

    kind: str
    facts: Mapping[str, object]

    @property
    def sentence(self) -> str:
        sources = {gap: SOURCES[str(self.facts[gap])] for gap in ("demand", "supply") if gap in self.facts}
        return SENTENCES[self.kind].format_map({**self.facts, **sources})


def first_obstacle(puzzle: PackingRules) -> Obstacle | None:
    return next(_obstacles(puzzle), None)


def _because(kind: str, **facts: object) -> Obstacle:
    return Obstacle(kind, facts)


def _obstacles(puzzle: PackingRules) -> Iterator[Obstacle]:
    yield from _lack_of_room(puzzle)
    if puzzle.distances or puzzle.r_at_least is not None:
        yield from _twins_too_far(puzzle)
    covered = puzzle.must_cover.union(*(piece.cells for piece in puzzle.given))
    yield from _impossible_counts(puzzle, covered)
    if both := covered - puzzle.usable:
        yield _because("covered_and_empty", cell=min(both))
    if puzzle.empty == "connected":
        parts = [part - puzzle.usable for part in puzzle.lattice.regions(puzzle.board - covered)]
        apart = [min(part) for part in parts if part]
        if len(apart) > 1:
            yield _because("empty_cells_apart", one=apart[0], other=apart[1])
    yield from _impossible_totals(puzzle, covered)
    if puzzle.lattice.is_chequered and puzzle.must_cover == puzzle.usable:
        yield from _unbalanced_chessboard(puzzle)


def _lack_of_room(puzzle: PackingRules) -> Iterator[Obstacle]:
    needed, room = cells_needed(puzzle), len(puzzle.usable)
    if needed > room:
        yield _because(
            "too_few_cells" if room == len(puzzle.board) else "too_few_usable", needed=needed, room=room
        )
    compulsory = [piece for piece in puzzle.stock.values() if piece.least]
    if puzzle.contact == "none":
        room = len(puzzle.claimed(puzzle.usable))
        for index in range(puzzle.sets):
            needed = sum(len(puzzle.claimed(p.shape)) * p.least for p in compulsory if p.set_index == index)
            if needed > room:
                yield _because("too_few_corners", needed=needed, room=room)
    for piece in compulsory:
        if not any(puzzle.places(*piece.key)):
            yield _because("fits_nowhere", name=piece.name)


def _twins_too_far(puzzle: PackingRules) -> Iterator[Obstacle]:
    for name in puzzle.distances:
        least, most = puzzle.distance_range(name)
        if least > most:
            yield _because("twins_too_far", name=name, least=least, most=most)
    least, most = r_range(puzzle)
    if least > most:
        yield _because("no_r", least=least, most=most)


def _impossible_counts(puzzle: PackingRules, covered: Shape) -> Iterator[Obstacle]:
    for count in puzzle.plain_counts:
        if not count.line and len(count.cells) == 1 and count.least <= 1:
            continue  # a single cell has a plainer sentence
        kind, at = count.line or ("cells", min(count.cells))
        if count.least > (room := len(count.cells & puzzle.usable)):
            yield _because(f"{kind}_too_high", at=at, count=count.least, cells=room)
        if count.most < (certain := len(count.cells & covered)):
            yield _because(f"{kind}_too_low", at=at, count=count.most, cells=certain)


def _impossible_totals(puzzle: PackingRules, covered: Shape) -> Iterator[Obstacle]:
    """The counts of the rows limit the number of covered cells, and so do the columns and the pieces."""
    floors = [(cells_needed(puzzle), "pieces"), (len(covered), "cover")]
    ceilings = [(cells_offered(puzzle), "pieces"), (len(puzzle.usable), "board")]
    for kind in LINE_AXES:
        if lines := {
            one.line: one for one in puzzle.plain_counts if one.line and one.line[0] == kind
        }.values():
            uncounted = puzzle.usable.difference(*(line.cells for line in lines))
            floors.append((sum(line.least for line in lines), kind))
            ceilings.append((sum(line.most for line in lines) + len(uncounted), kind))
    (least, demand), (most, supply) = max(floors), min(ceilings)
    if least > most:
        yield _because("totals", least=least, demand=demand, most=most, supply=supply)
    elif not _sums_of_sizes(puzzle, most) >> least:
        yield _because("no_such_total", amount=least if least == most else f"{least}–{most}")


def _sums_of_sizes(puzzle: PackingRules, most: int) -> int:
    """Bit n is set if some choice of the pieces has n cells, for n up to `most`."""
    sums, wanted = 1 << sum(len(p.shape) * p.least for p in puzzle.stock.values()), (2 << most) - 1
    for piece in puzzle.stock.values():
        for _ in range(piece.least, piece.most):
            before, sums = sums, (sums | sums << len(piece.shape)) & wanted
            if sums == before:
                break
    return sums & wanted


def _unbalanced_chessboard(puzzle: PackingRules) -> Iterator[Obstacle]:
    """Each piece covers a fixed number more of one colour, and may lie with either colour ahead."""
    excess, room = _imbalance(puzzle.usable), len(puzzle.usable)
    most = sum(_imbalance(piece.shape) * piece.most for piece in puzzle.stock.values())
    if excess > most:
        yield _because("chessboard", excess=excess, most=most)
    # Bit room + n is set if the pieces so far can cover n more black cells than white.
    sums, possible = 1 << room, (2 << 2 * room) - 1
    for piece in puzzle.stock.values():
        step = _imbalance(piece.shape)
        for copy in range(piece.most if step else 0):
            before, sums = sums, (sums << step | sums >> step) & possible
            if copy >= piece.least and (sums := sums | before) == before:
                break
    if not sums >> (room + excess) & 1:
        yield _because("chessboard_sums", excess=excess)


def _imbalance(cells: Iterable[Cell]) -> int:
    return abs(sum(1 if sum(cell) % 2 else -1 for cell in cells))
