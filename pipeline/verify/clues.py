"""The conditions of a packing: `require`, the keys that are short for it, `blocks`, and connected cells."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import Any

from gridproof.pipeline.verify.geometry import Point, drawn, named
from gridproof.pipeline.verify.lattices import lattice_of
from gridproof.pipeline.verify.pieces import Placed, Question, label_of, offers_of, placed_from
from gridproof.pipeline.verify.verdict import Mistake

Condition = Mapping[str, Any]
LINES = {"row": (1, "row y"), "column": (0, "column x")}


def clue_errors(question: Question, board: Set[Point], pieces: Sequence[Placed]) -> Iterator[Mistake]:
    layout = Layout(board, pieces)
    covered = set(layout.piece_at)
    wanted, keep_empty = marked_cells(question, board)
    if bare := wanted - covered:
        yield Mistake(f"cover: no piece covers {named(bare)}", bare)
    if taken := keep_empty & covered:
        yield Mistake(f"keep_empty: {named(taken)} must stay empty", taken)
    for source, condition in stated_conditions(question):
        if not layout.meets(condition):
            text, cells = layout.account(condition, is_met=False)
            yield Mistake(f"{source}: {text}", cells)
    if "blocks" in question:
        yield from _unblocked(question, board - covered, pieces)
    for key, cells in (("empty", board - covered), ("covered", covered)):
        if question.get(key) == "connected":
            parts = sorted(lattice_of(question).parts(cells), key=lambda part: (-len(part), min(part)))
            for part in parts[1:]:
                yield Mistake(f"{key}: the {key} cells at {named(part)} are cut off from the others", part)


def _unblocked(question: Question, empty: Set[Point], pieces: Sequence[Placed]) -> Iterator[Mistake]:
    lattice, blocks = lattice_of(question), question["blocks"]
    tries: list[tuple[str, Set[Point], Set[Point]]] = []
    if blocks == "rest":
        copies, free = Counter(piece.key for piece in pieces), empty - drawn(question.get("keep_empty", []))
        for (name, number), offer in offers_of(question).items():
            if copies[name, number] < offer.most:
                own = (cell for piece in pieces if piece.set_number == number for cell in piece.cells)
                too_near = {near for cell in own for near in lattice.too_near(cell, question["contact"])}
                tries.append((f"a further {label_of(name, number)}", offer.cells, free - too_near))
    else:
        tries = [(f"the shape {name}", drawn(picture), empty) for name, picture in blocks.items()]
    for what, shape, room in tries:
        if cells := lattice.fitting(shape, question["turns"], room):
            yield Mistake(f"blocks: {what} still fits at {named(cells)}", cells)


def marked_cells(question: Question, board: Set[Point]) -> tuple[Set[Point], Set[Point]]:
    """Those of `cover`, and those of `keep_empty`."""
    keep_empty, cover = drawn(question.get("keep_empty", [])), question.get("cover", [])
    return board - keep_empty if cover == "all" else drawn(cover), keep_empty


def stated_conditions(question: Question) -> Iterator[tuple[str, Condition]]:
    """The counts of the lines, and then `require`, each with the words that tell a user where it is."""
    for line in LINES:
        for number, covered in enumerate(question.get(f"{line}_counts", ())):
            if covered is not None:
                yield f"{line}_counts", {line: number, "covered": covered}
    for number, condition in enumerate(question.get("require", ()), 1):
        yield f"require: condition {number} fails", condition


def counted_cells(count: Condition, board: Set[Point]) -> list[Point]:
    for line, (axis, _) in LINES.items():
        if line in count:
            return [cell for cell in board if cell[axis] == count[line]]
    return list(map(tuple, count["cells"]))


def limits_of(count: Condition) -> tuple[int, int]:
    covered = count["covered"]
    return (covered, covered) if isinstance(covered, int) else (covered[0], covered[1])


class Layout:
    def __init__(self, board: Set[Point], pieces: Sequence[Placed]) -> None:
        self.board, self.pieces = board, set(pieces)
        self.piece_at = {cell: piece for piece in pieces for cell in piece.cells}

    def meets(self, condition: Condition) -> bool:
        if "covered" in condition:
            least, most = limits_of(condition)
            return least <= self._covered(condition) <= most
        if "placed" in condition:
            return placed_from(condition["placed"]) in self.pieces
        if "not" in condition:
            return not self.meets(condition["not"])
        if "all" in condition:
            return all(map(self.meets, condition["all"]))
        return any(map(self.meets, condition["any"]))

    def account(self, condition: Condition, is_met: bool) -> Mistake:
        """Why the condition fails, or why it is met where it must not be."""
        if "covered" in condition:
            return self._count_account(condition, is_met)
        if "placed" in condition:
            piece = placed_from(condition["placed"])
            return Mistake(f"{piece.label} must{' not' * is_met} lie at {named(piece.cells)}", piece.cells)
        if "not" in condition:
            return self.account(condition["not"], not is_met)
        parts = condition["all"] if "all" in condition else condition["any"]
        to_blame = [part for part in parts if self.meets(part) == is_met]
        if not to_blame:
            return Mistake("it has an empty list that no layout can satisfy")
        text, cells = self.account(to_blame[0], is_met)
        if len(parts) > 1 and ("all" in condition) == is_met:  # changing any one part would do
            return Mistake(f"none of its {len(parts)} ways out is taken; in the first, {text}", cells)
        return Mistake(text, cells)

    def _covered(self, count: Condition) -> int:
        pieces = filter(None, map(self.piece_at.get, counted_cells(count, self.board)))
        return sum(
            count.get("piece", piece.name) == piece.name
            and count.get("set", piece.set_number) == piece.set_number
            for piece in pieces
        )

    def _count_account(self, count: Condition, is_met: bool) -> Mistake:
        cells, (least, most) = counted_cells(count, self.board), limits_of(count)
        lines = (f"{name} = {count[line]}" for line, (_, name) in LINES.items() if line in count)
        where = next(lines, f"the area {named(cells)}")
        whose = " of ".join(f"{key} {count[key]}" for key in ("piece", "set") if key in count)
        found = f"{self._covered(count)} " + (f"cells covered by {whose}" if whose else "covered cells")
        wanted = least if least == most else f"{least} to {most}"
        return Mistake(f"{where} has {found}, and must{' not' * is_met} have {wanted}", cells)
