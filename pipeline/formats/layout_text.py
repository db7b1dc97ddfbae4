"""A layout as text that a person can follow, and that `verify` reads back."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from gridproof.encodings.grid import Cell, marks_in
from gridproof.encodings.packing.placements import listed_placements
from gridproof.encodings.puzzle import Answer

LINE_WIDTH = 100
BETWEEN_LAYERS = "    "

Rows = Sequence[Sequence[str]]


def layout_text(question: Mapping[str, Any], answer: Answer) -> str:
    labels, board, lattice = _labels(question, answer), question["board"], question.get("lattice")
    width = max(map(len, labels.values()), default=1)

    def rows_of(picture: Sequence[str], *layer: int) -> Rows:
        return [
            [labels.get((x, y, *layer), ".").ljust(width) for x in range(len(row))]
            for y, row in enumerate(picture)
        ]

    if lattice == "cubic":
        lines = _layers([rows_of(picture, z) for z, picture in enumerate(board)])
    elif lattice == "hexagonal":
        lines = _hexagons(rows_of(board), width)
    elif lattice == "triangular":
        lines = [_triangles(row, y) for y, row in enumerate(rows_of(board))]
    else:
        lines = [("" if answer.get("layout") else " ").join(row) for row in rows_of(board)]
    return "".join(line.rstrip() + "\n" for line in lines)


def _labels(question: Mapping[str, Any], answer: Answer) -> Mapping[Cell, str]:
    """Letters if they can say the answer, or else words: `P:3#2` is the second P of set 3."""
    if answer.get("layout") is not None:
        return marks_in(answer["layout"])
    pieces = listed_placements(answer["placements"])
    copies, seen = Counter(piece.key for piece in pieces), Counter[Hashable]()
    labels: dict[Cell, str] = {}
    for piece in pieces:
        seen[piece.key] += 1
        label = piece.name if question["sets"] == 1 else f"{piece.name}:{piece.set_index + 1}"
        if copies[piece.key] > 1 or label.isdigit():  # a bare number could be an empty cell, or its points
            label += f"#{seen[piece.key]}"
        labels |= dict.fromkeys(piece.cells, label)
    return labels


def _hexagons(rows: Rows, width: int) -> list[str]:
    """Each row lies half a cell to the right of the one above."""
    half = width // 2 + 1
    return [" " * half * y + "".join(label.ljust(2 * half) for label in row) for y, row in enumerate(rows)]


def _triangles(row: Sequence[str], y: int) -> str:
    """A stroke stands for each slanted side that is not inside a piece."""
    line = ""
    for x, (left, right) in enumerate(zip(["", *row], [*row, ""], strict=True)):
        is_inside = left == right and left.strip() != "."
        line += (" " if is_inside else "\\" if (x + y) % 2 else "/") + right
    return line


def _layers(layers: Sequence[Rows]) -> list[str]:
    """Side by side under their numbers, as many as fit on a line."""
    blocks = [[f"z = {z}", *map(" ".join, rows)] for z, rows in enumerate(layers)]
    width = max(len(line) for block in blocks for line in block)
    across = max(1, LINE_WIDTH // (width + len(BETWEEN_LAYERS)))
    return [
        BETWEEN_LAYERS.join(line.ljust(width) for line in lines)
        for start in range(0, len(blocks), across)
        for lines in zip(*blocks[start : start + across], strict=True)
    ]
