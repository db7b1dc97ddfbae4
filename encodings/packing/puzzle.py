"""A packing as a `Puzzle`: its rules, how its answers are written, and what counting says about it."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from gridproof.encodings.grid import Shape, regions, rows_of
from gridproof.encodings.packing import counting, obstacles
from gridproof.encodings.packing.description import describe_rules
from gridproof.encodings.packing.placements import Placement, in_order, listed_placements, placements_of
from gridproof.encodings.packing.rules import Rules
from gridproof.encodings.puzzle import Answer


class Packing(Rules):
    def describe(self) -> dict[str, Any]:
        question = describe_rules(self)
        if self.given:
            given = self.answer_of(self.given)
            question["given"] = given["layout"] or given["placements"]
        return question

    def value_range(self) -> tuple[int | None, int | None]:
        return counting.value_range(self)

    def obstacle(self) -> str | None:
        return next(obstacles.reasons(self), None)

    def remarks(self) -> list[str]:
        """What the reader of a result should know about how the question was put."""
        names_by_shape = defaultdict(list)
        for name, colour in self.stock:
            names_by_shape[colour, frozenset(self.orientations(name, colour))].append(name)
        namesakes = dict.fromkeys(", ".join(names) for names in names_by_shape.values() if len(names) > 1)
        return [
            f"The pieces {names} have one shape, and exchanging them makes a different layout. "
            "If they are meant to be alike, write one piece with `copies`."
            for names in namesakes
        ]

    def answer_of(self, placements: Iterable[Placement]) -> Answer:
        """`layout` is None where letters cannot say the answer."""
        pieces = in_order(placements)
        return {"layout": self._layout(pieces), "placements": [piece.describe() for piece in pieces]}

    def placements_in(self, answer: Mapping[str, Any]) -> tuple[Placement, ...]:
        if answer.get("placements") is not None:
            return listed_placements(answer["placements"])
        return in_order(
            marked._replace(cells=cells)
            for marked in placements_of(answer["layout"])
            for cells in self._copies_in(marked)
        )

    def canonical(self, answer: Mapping[str, Any]) -> Answer:
        return self.answer_of(self.placements_in(answer))

    def identity(self, answer: Answer) -> str:
        if not (self.has_plain_sets and answer.get("layout")):
            answer = self.canonical(answer)
        return "/".join(answer["layout"]) if answer["layout"] else json.dumps(answer["placements"])

    def _layout(self, pieces: tuple[Placement, ...]) -> list[str] | None:
        marks = {}
        for piece in pieces:
            if piece.letter is None:
                return None
            marks.update(dict.fromkeys(piece.cells, piece.letter))
        layout = rows_of(marks, self.width, self.height)
        reads_back = self.has_plain_sets or self.placements_in({"layout": layout}) == pieces
        return layout if reads_back else None

    def _copies_in(self, marked: Placement) -> list[Shape]:
        """Copies have one letter, so a layout tells them apart only by the gaps between them."""
        piece = self.stock.get(marked.key)
        if piece is None or piece.most <= 1 or len(marked.cells) == len(piece.shape):
            return [marked.cells]
        if len(piece.shape) == 1:
            return [frozenset([cell]) for cell in marked.cells]
        return regions(marked.cells)
